import { Readable } from 'node:stream'
import { inspect } from 'node:util'
import { expect, test } from 'vitest'
import { egressFor, failureOf, serve } from '../test/services.ts'

async function received(init) {
  const service = await serve()
  await egressFor().trusted(service.url, init)
  return service.requests[0]
}

const bytes = (text) => new TextEncoder().encode(text)
const FORM = 'application/x-www-form-urlencoded;charset=UTF-8'

test.each([
  ['a string', 'é', 'é', 'text/plain;charset=UTF-8'],
  ['a view', bytes('abcd').subarray(1, 3), 'bc', undefined],
  ['a DataView', new DataView(bytes('abcd').buffer, 2), 'cd', undefined],
  ['an ArrayBuffer', bytes('ab').buffer, 'ab', undefined],
  ['URLSearchParams', new URLSearchParams({ a: 'b c' }), 'a=b+c', FORM],
  ['a Blob', new Blob(['ab'], { type: 'text/csv' }), 'ab', 'text/csv'],
  ['a web stream', new Blob(['a', 'b']).stream(), 'ab', undefined],
  ['a Node stream', Readable.from([bytes('a'), bytes('b')]), 'ab', undefined],
])('sends %s', async (_, body, text, type) => {
  const request = await received({ method: 'patch', body })
  expect([request.method, request.body, request.headers['content-type']]).toEqual([
    'PATCH',
    text,
    type,
  ])
})

test('sends FormData with its files', async () => {
  const body = new FormData()
  body.set('note', 'é')
  body.set('file', new Blob(['a,b']), 'rows.csv')
  const request = await received({ method: 'POST', body })
  const form = await new Response(request.body, { headers: request.headers }).formData()
  expect([form.get('note'), form.get('file').name]).toEqual(['é', 'rows.csv'])
  expect(await form.get('file').text()).toBe('a,b')
})

test.each(
  [
    { 'X-A': '1, 2' },
    new Headers({ 'x-a': '1, 2' }),
    [
      ['x-a', '1'],
      ['X-A', '2'],
    ],
  ].map((h) => [h]),
)('reads headers given as %o', async (headers) => {
  const request = await received({ headers })
  expect(request.headers).toMatchObject({ 'x-a': '1, 2', 'user-agent': 'workbench' })
})

test("the caller's headers win, except those of the connection", async () => {
  const { headers, body } = await received({
    method: 'POST',
    body: 'é',
    headers: {
      'User-Agent': 'mine',
      Host: 'b.test',
      'Content-Length': '1',
      Expect: '100-continue',
    },
  })
  expect([headers['user-agent'], body]).toEqual(['mine', 'é'])
  expect(headers.host).toMatch(/^127\.0\.0\.1:/)
})

test.each([
  ['INVALID_REQUEST', 'http://a.test', { headers: { 'x-key': 'SECRET\r\nx: y' } }],
  ['INVALID_REQUEST', 'http://a.test', { headers: { 'x-key': 'SECRET\u200b' } }],
  ['INVALID_REQUEST', 'http://a.test', { headers: { 'x-key: SECRET': '' } }],
  ['INVALID_REQUEST', 'http://a.test', { body: 'SECRET' }],
  ['INVALID_REQUEST', 'http://a.test', { method: 'POST', body: { key: 'SECRET' } }],
  ['INVALID_REQUEST', 'http://a.test', { method: 'POST', body: [{ key: 'SECRET' }] }],
  ['INVALID_REQUEST', 'http://a.test', { method: 'GET /SECRET' }],
  ['INVALID_URL', '/path?key=SECRET', {}],
  ['INVALID_URL', 'data:,SECRET', {}],
  ['INVALID_URL', 'http://me:SECRET@a.test', {}],
])('%s for %s %j, without quoting it', async (code, url, init) => {
  const error = await failureOf(egressFor({ resolve: async () => [] }).trusted(url, init))
  expect(error.code).toBe(code)
  expect(inspect(error)).not.toMatch(/secret/i)
})

test('an upload that breaks fails the request', async () => {
  const service = await serve()
  async function* body() {
    yield bytes('a')
    throw new Error('the disk went away')
  }
  const pending = egressFor().trusted(service.url, { method: 'PUT', body: body() })
  expect((await failureOf(pending)).message).toContain('the disk went away')
})
