import { expect, it } from 'vitest'
import { readHar } from './har.ts'

const FORM = 'application/x-www-form-urlencoded'
const entry = (request = {}, response = {}, more = {}) => ({
  startedDateTime: '2024-05-01T10:00:00.000+02:00',
  request: { method: 'POST', url: 'https://desk.example/notes', headers: [], ...request },
  response: { status: 200, headers: [], content: {}, ...response },
  ...more,
})
const textOf = (...entries) => JSON.stringify({ log: { version: '1.2', entries } }, null, 2)
const read = (text) => readHar(Buffer.from(text)).exchanges
const headers = (all) => Object.entries(all).map(([name, value]) => ({ name, value }))
const params = (mimeType, all) => ({ postData: { mimeType, params: headers(all) } })

it.each([
  [
    'Chrome’s encoded params',
    entry(params(FORM, { 'a%5Bb%5D': 'x+%26+y' })),
    { body: 'a%5Bb%5D=x+%26+y' },
  ],
  [
    'Firefox’s decoded params',
    entry(params(FORM, { 'a[b]': 'x & y' })),
    { body: 'a%5Bb%5D=x+%26+y', headers: [['content-type', FORM]] },
  ],
  [
    'multipart params',
    entry(params('multipart/form-data; boundary=B', { a: 'x' })),
    { body: '--B\r\nContent-Disposition: form-data; name="a"\r\n\r\nx\r\n--B--\r\n' },
  ],
  [
    'HTTP/2’s headers',
    entry({ headers: headers({ ':path': '/', 'X-A': '1' }) }),
    { headers: [['x-a', '1']] },
  ],
  [
    'Safari’s cookies',
    entry({ cookies: headers({ sid: '1' }) }),
    { headers: [['cookie', 'sid=1']] },
  ],
  [
    'Firefox’s Set-Cookie',
    entry({}, { headers: headers({ 'Set-Cookie': 'a=1\nb=2' }) }),
    {
      reply: {
        headers: [
          ['set-cookie', 'a=1'],
          ['set-cookie', 'b=2'],
        ],
      },
    },
  ],
  [
    'a reply in base64',
    entry({}, { content: { mimeType: 'text/html', encoding: 'base64', text: 'w7w=' } }),
    { reply: { body: 'ü' } },
  ],
  [
    'a redirect',
    entry({}, { status: 302, redirectURL: '/next' }),
    { reply: { headers: [['location', '/next']] } },
  ],
  ['a request with no answer', entry({}, { status: 0 }), { reply: undefined }],
  [
    'Chrome’s kind',
    entry({}, {}, { _resourceType: 'document' }),
    { by: 'document', at: 1714550400000 },
  ],
  ['Firefox’s kind', entry({ headers: headers({ Accept: 'text/html,*/*' }) }), { by: 'document' }],
])('reads %s', (_, given, expected) => {
  expect(read(textOf(given))).toMatchObject([expected])
})

it('takes a byte order mark and CRLF, leaves out assets, and sorts by time', () => {
  const image = entry({ method: 'GET' }, { content: { mimeType: 'image/png' } })
  const earlier = entry({ method: 'PUT' }, {}, { startedDateTime: '2024-05-01T07:00:00Z' })
  const text = textOf(entry(), image, entry({ url: 'data:,x' }), earlier)
  expect(read(`\ufeff${text.replaceAll('\n', '\r\n')}`).map((it) => it.method)).toEqual([
    'PUT',
    'POST',
  ])
})

const WHOLE = textOf(entry({ headers: headers({ cookie: 'sid=SECRET' }) }))

it.each([
  ['', /empty/],
  ['<!doctype html>', /not a HAR file/],
  ['PK\x03\x04', /ZIP/],
  ['{"openapi":"3.1.0"}', /log\.entries/],
  [textOf(), /no request/],
  [Buffer.from(`\ufeff${WHOLE}`, 'utf16le'), /UTF-16/],
  [WHOLE.replace('"sid=SECRET"', 'sid=SECRET'), /^The HAR file is not valid JSON[^S]*$/],
  ...[20, 150, WHOLE.indexOf('SECRET') + 3, -1].map((end) => [WHOLE.slice(0, end), /cut off/]),
])('names what is wrong with file %#', (text, message) => {
  expect(() => read(text)).toThrow(message)
})
