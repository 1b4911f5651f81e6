import { PassThrough } from 'node:stream'
import { brotliCompressSync } from 'node:zlib'
import { startService } from '@workbench/fixtures/http'
import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { expect, onTestFinished, test } from 'vitest'
import { bridgeStdio } from './bridge.ts'
import { linesOf } from './lines.ts'

const rpc = (id, method, params) => `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`
const call = (id, name, args = {}) => rpc(id, 'tools/call', { name, arguments: args })
const clientInfo = { name: 'test', version: '1' }
const HANDSHAKE =
  rpc(0, 'initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo }) +
  rpc(undefined, 'notifications/initialized')

function start(url, options = {}) {
  const [input, output] = [new PassThrough(), new PassThrough()]
  const lines = linesOf(output)
  const done = bridgeStdio({ url: new URL(url), key: 'key', input, output, ...options })
  onTestFinished(() => void input.end())
  return { input, output, done, next: async () => JSON.parse((await lines.next()).value) }
}

async function startWithSession(options) {
  const server = await startMcpServer({ era: 'legacy', sessions: true })
  onTestFinished(server.close)
  return { server, ...start(server.url, options) }
}

test('input sent all at once waits for the handshake, is answered, and ends the session', async () => {
  const { server, input, done, next } = await startWithSession()
  const text = 'é😀\u2028'
  const bytes = Buffer.from(
    `\ufeff${HANDSHAKE}\n`.replaceAll('\n', '\r\n') + call(1, 'echo', { text }).trim(),
  )
  for (const byte of bytes) input.write(Buffer.of(byte))
  input.end()
  await done

  expect((await next()).result.protocolVersion).toBe('2025-06-18')
  expect(JSON.parse((await next()).result.content[0].text)).toEqual({ text })
  const sent = server.requests.filter(({ method }) => method === 'POST')
  expect(sent.map(({ body }) => JSON.parse(body).method)).toEqual([
    'initialize',
    'notifications/initialized',
    'tools/call',
  ])
  expect(sent[2].headers['mcp-protocol-version']).toBe('2025-06-18')
  expect(server.sessions.size).toBe(0)
})

test('a session that the server forgets is replaced once, unseen', async () => {
  const { server, input, next } = await startWithSession()
  input.write(HANDSHAKE + call(1, 'echo'))
  expect([(await next()).id, (await next()).id]).toEqual([0, 1])
  server.sessions.clear()
  input.write(call(2, 'echo') + call(3, 'echo'))
  const replies = [await next(), await next()]
  expect(replies.map(({ id, result }) => result && id).sort()).toEqual([2, 3])
  expect(server.sessions.size).toBe(1)
})

test('a cancelled call reaches a server that keeps a session, and gets no answer', async () => {
  const { server, input, next } = await startWithSession()
  input.write(HANDSHAKE + call(1, 'wait'))
  await next()
  await expect.poll(() => server.counts.waiting).toBe(1)
  input.write(rpc(undefined, 'notifications/cancelled', { requestId: 1 }))
  await expect.poll(() => server.counts.cancelled).toBe(1)
  input.write(call(2, 'echo'))
  expect((await next()).id).toBe(2)
})

test('a call that outlasts the input by the grace period gets an error', async () => {
  const { server, input, done, next } = await startWithSession({ graceMs: 1 })
  input.write(HANDSHAKE + call(1, 'wait'))
  await next()
  await expect.poll(() => server.counts.waiting).toBe(1)
  input.end()
  await done
  expect(await next()).toMatchObject({
    id: 1,
    error: { message: expect.stringContaining('input ended') },
  })
})

test('it ends when its output breaks, though the input is open', async () => {
  const { server, input, output, done } = await startWithSession()
  input.write(HANDSHAKE + call(1, 'wait'))
  await expect.poll(() => server.counts.waiting).toBe(1)
  output.destroy(new Error('EPIPE'))
  await expect(done).resolves.toBeUndefined()
})

test('a line that is no message gets an error, and the next is served', async () => {
  const { input, next } = await startWithSession()
  input.write(`hello\n{"id":7,"method":5}\n[]\n${HANDSHAKE}`)
  expect(await next()).toMatchObject({ id: null, error: { code: -32700 } })
  expect(await next()).toMatchObject({ id: 7, error: { code: -32600 } })
  expect(await next()).toMatchObject({ id: null, error: { code: -32600 } })
  expect(await next()).toHaveProperty('result')
})

const reply = (status, headers, body) => (_, response) =>
  response.writeHead(status, headers).end(body)

test.each([
  ['a web page', reply(200, { 'content-type': 'text/html' }, '<p>'), 'text/html'],
  ["a proxy's error", reply(502, {}, 'Bad Gateway'), 'HTTP 502'],
  ['a stream that ends early', reply(200, { 'content-type': 'text/event-stream' }, ''), 'ended'],
  ['a hang-up', (_, response) => void response.destroy(), 'took effect'],
])('%s becomes an error for the request', async (_, handle, said) => {
  const service = await startService(handle)
  onTestFinished(service.close)
  const { input, next } = start(`${service.url}/mcp`)
  input.write(call('a', 'echo'))
  const { id, error } = await next()
  expect([id, error.message]).toEqual(['a', expect.stringContaining(said)])
})

test('the key does not follow a redirect to another origin', async () => {
  const elsewhere = await startService(() => ({}))
  const service = await startService(reply(307, { location: elsewhere.url }, ''))
  onTestFinished(() => Promise.all([service.close(), elsewhere.close()]))
  const { input, next } = start(`${service.url}/mcp`)
  input.write(call(1, 'echo'))
  expect((await next()).error.message).toContain('HTTP 307')
  expect(service.requests[0].headers.authorization).toBe('Bearer key')
  expect(elsewhere.requests).toEqual([])
})

test('a reply in Brotli is not decoded', async () => {
  const service = await startService((_, response) => {
    response.writeHead(200, { 'content-type': 'application/json', 'content-encoding': 'br' })
    response.end(brotliCompressSync('{"jsonrpc":"2.0","id":1,"result":{}}'))
  })
  onTestFinished(service.close)
  const answer = (options) => {
    const { input, next } = start(service.url, options)
    input.write(rpc(1, 'ping'))
    return next()
  }
  expect((await answer({ fetch })).result).toEqual({})
  expect((await answer()).error.data.error).toBe('UNANSWERED')
})
