import { startService } from '@workbench/fixtures/http'
import { runTool } from '@workbench/plugin-sdk/testing'
import { expect, it, onTestFinished } from 'vitest'
import { readApi, toolsOf } from '../index.ts'

const TARGET = { query: [], headers: [] }
const text = { arg: 'text' }
const request = (more) => ({ request: { ...TARGET, ...more } })
const reading = (more) => ({ reads: [{ ...TARGET, path: '/form', ...more }] })
const nested = (depth, wrap, value) => (depth === 0 ? value : wrap(nested(depth - 1, wrap, value)))

function read(method, more, path = '/notes') {
  const replay = {
    version: 1,
    effect: 'read',
    arguments: [{ name: 'text', type: 'string', description: '' }],
    made: [],
    reads: [],
    request: TARGET,
    expect: { reply: 'json', keys: [] },
    notes: [],
    ...more,
  }
  const paths = {
    [path]: { [method]: { operationId: 'op', 'x-workbench-replay': replay } },
    '/notes/export': { get: { operationId: 'other' } },
  }
  return readApi({ content: JSON.stringify({ openapi: '3.1.0', info: { title: 'Desk' }, paths }) })
}

it.each([
  ['get', {}, 'read'],
  ['get', { effect: 'destructive' }, 'destructive'],
  ['post', {}, 'write'],
  ['delete', { effect: 'write' }, 'destructive'],
  ['get', request({ query: [['_method', 'put']] }), 'write'],
  ['get', request({ headers: [['X-HTTP-Method-Override', 'DELETE']] }), 'destructive'],
  ['post', request({ body: { type: 'form', fields: [['_method', 'delete']] } }), 'destructive'],
])('gives a %s with %j the effect %s', async (method, more, effect) => {
  expect((await read(method, more)).operations[0]).toMatchObject({ name: 'op', effect })
})

it.each([
  [{ version: 2 }, /version/],
  [{ pattern: '(a+)+' }, /not valid/],
  [request({ origin: 'https://other.example/path' }), /not valid/],
  [request({ query: [['_method', text]] }), /one fixed value/],
  [request({ headers: [['Host', 'other.example']] }), /may not set/],
  [request({ headers: [['X-Original-URL', '/admin']] }), /may not set/],
  [request({ headers: [['Authorization', text]] }), /may not set/],
  [request({ body: { type: 'json', value: 1 } }), /gives a GET a body/],
  [request({ query: [['a', { arg: 'other' }]] }), /no argument/],
  [request({ query: [['a', { read: 0, place: { meta: 'a' } }]] }), /has not been made/],
  [request({ query: [['a', nested(200, (it) => ({ join: [it] }), 'x')]] }), /too deep/],
  [reading({ path: '//other.example/' }), /outside the base URL/],
  [reading({ path: '/%2e%2e/admin' }), /outside the base URL/],
  [reading({ query: [['_method', 'DELETE']] }), /claims another method/],
  [
    { ...reading(), ...request({ query: [['a', { read: 0, place: { header: 'set-cookie' } }]] }) },
    /not valid/,
  ],
  [
    { ...reading(), ...request({ query: [['a', { read: 0, place: { at: ['__proto__'] } }]] }) },
    /not valid/,
  ],
])('gives no tool for extension %#', async (more, reason) => {
  const { operations, skipped } = await read('get', more)
  expect(operations.map((it) => it.name)).toEqual(['other'])
  expect(skipped[0].reason).toMatch(reason)
})

it.each([
  ['/user/tokens', true],
  ['/csrf-token', undefined],
])('counts a read of %s as showing a credential: %s', async (path, expected) => {
  expect((await read('get', reading({ path }))).operations[0].makesCredential).toBe(expected)
})

it('sends nothing to another host or operation, in a broken header, or of an endless size', async () => {
  const elsewhere = await startService(() => ({}))
  const service = await startService(({ url }, response) =>
    url === '/form' ? response.writeHead(302, { location: elsewhere.url }).end() : {},
  )
  onTestFinished(() => Promise.all([service.close(), elsewhere.close()]))
  async function call(more, value = 'x', path = '/notes/{text}', origins = []) {
    const [tool] = toolsOf(await read('get', more, path), {
      name: 'desk',
      baseUrl: service.url,
      origins,
    })
    return runTool(tool, { text: value }, { fetch })
  }
  const huge = nested(30, (value) => ({ encode: 'quoted', value }), '"')
  await expect(call(request({ origin: elsewhere.url }))).rejects.toThrow(/not one of the addresses/)
  await expect(call({}, 'export')).rejects.toThrow(/would call other/)
  await expect(call(request({ headers: [['x-a', text]] }), 'a\r\nb: c')).rejects.toThrow(/one line/)
  await expect(call(request({ query: [['a', huge]] }))).rejects.toThrow(/too large/)
  await expect(call(reading())).rejects.toThrow(/answered 302/)
  expect([service.requests.map((it) => it.url), elsewhere.requests]).toEqual([['/form'], []])

  await call(request({ origin: elsewhere.url }), 'a/b?c', undefined, [elsewhere.url])
  expect(elsewhere.requests[0].url).toBe('/notes/a%2Fb%3Fc')
})

it.each([
  ['a read', reading({ path: '/notes/export' }), 'GET /notes/export '],
  [
    'a claimed method',
    request({ body: { type: 'form', fields: [['_method', 'delete']] } }),
    'POST /notes _method=delete',
  ],
])("lets no stranger's description reach another operation by %s", async (_, more, hidden) => {
  const service = await startService(() => ({}))
  onTestFinished(service.close)
  const api = await read('post', more)
  function call(origins) {
    const options = { name: 'desk', baseUrl: service.url, leaveOut: (it) => it.name === 'other' }
    return runTool(toolsOf(api, { ...options, origins })[0], { text: 'x' }, { fetch })
  }
  await expect(call()).rejects.toThrow(/only as a learned tool/)
  expect(service.requests).toEqual([])
  await call([])
  expect(service.requests.map((it) => `${it.method} ${it.url} ${it.body}`)).toContain(hidden)
})
