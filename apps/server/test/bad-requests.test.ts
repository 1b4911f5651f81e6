import { request as httpRequest } from 'node:http'
import { connectAgent } from '@workbench/fixtures/agent'
import { startService } from '@workbench/fixtures/http'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest'
import { deskPlugin, openPlugin } from './desk.ts'

const MIB = 1024 * 1024
const MCP_HEADERS = {
  accept: 'application/json, text/event-stream',
  'content-type': 'application/json',
}
const PING = { jsonrpc: '2.0', id: 1, method: 'ping' }
let workbench, key, agent

const post = (path, body, headers = {}) =>
  workbench.request('POST', path, { key, body, headers: { ...MCP_HEADERS, ...headers } })
const messageOf = ({ body }) => body.message ?? body.error.message

/** For what fetch will not send: another Host, or a length that the body has yet to reach. */
function rawPost(path, headers, write) {
  return new Promise((resolve, reject) => {
    const all = { ...MCP_HEADERS, authorization: `Bearer ${key}`, ...headers }
    const request = httpRequest(
      workbench.url + path,
      { method: 'POST', headers: all },
      async (response) => {
        resolve({ status: response.statusCode, text: (await response.toArray()).join('') })
        request.destroy()
      },
    )
    write(request.on('error', reject))
  })
}

beforeAll(async () => {
  workbench = await startWorkbench({ plugins: { ...openPlugin, ...deskPlugin('') } })
  key = await workbench.createKey()
  agent = await connectAgent(`${workbench.url}/mcp`, key)
})
afterEach(async () => {
  expect(await agent.run('open_echo', { text: 'alive' })).toEqual({ result: { text: 'alive' } })
})
afterAll(() => workbench.close())

const DOORS = [
  ['/mcp', 16],
  ['/rest/open', 16],
  ['/api/auth/apikey/desk', 1],
]

test.each(DOORS)('%s refuses malformed JSON without quoting it', async (path) => {
  for (const body of ['', '{"values": hunter2hunter2}', '{"a":1']) {
    const reply = await post(path, body)
    expect(reply.status).toBe(400)
    expect(messageOf(reply)).toContain('not valid JSON')
    expect(reply.text).not.toContain('hunter2')
  }
  for (const body of ['null', '[]', '7', '{}']) expect((await post(path, body)).status).toBe(400)
})

test.each(DOORS)('%s refuses deep nesting', async (path) => {
  const reply = await post(path, '['.repeat(500_000) + ']'.repeat(500_000))
  expect(reply.status).toBe(400)
  expect(messageOf(reply)).toContain('limit of 64')
})

test('nesting of exactly 64 passes, and brackets in a string do not count', async () => {
  const nested = (depth) =>
    `{"tool":"open_echo","args":{"text":${'['.repeat(depth - 2)}${']'.repeat(depth - 2)}}}`
  expect((await post('/rest/open', nested(64))).body.error).toBe('INVALID_ARGS')
  expect((await post('/rest/open', nested(65))).body.error).toBe('INVALID_REQUEST')
  const text = `\\"${'['.repeat(100)}`
  expect((await post('/rest/open', { tool: 'open_echo', args: { text } })).body).toEqual({
    result: { text },
  })
})

test.each(DOORS)('%s refuses a body over %i MiB, declared or streamed', async (path, limit) => {
  const declared = await rawPost(path, { 'content-length': limit * MIB + 1 }, (request) =>
    request.write('{'),
  )
  const streamed = await rawPost(path, {}, (request) =>
    request.write(Buffer.alloc(limit * MIB + 1, ' ')),
  )
  for (const { status, text } of [declared, streamed]) {
    expect(status).toBe(413)
    expect(text).toContain(`${limit} MiB`)
  }
})

test.each([
  ['/mcp', PING, 200],
  ['/rest/open', { tool: 'open_echo' }, 200],
  ['/api/auth/apikey/desk', { values: { key: 'k' } }, 200],
  ['/api/session', { token: 'unknown' }, 401],
  ['/oauth/register', { redirect_uris: ['http://localhost/callback'] }, 201],
])('%s reads a body that is sent in chunks', async (path, body, status) => {
  const text = JSON.stringify(body)
  const reply = await rawPost(path, {}, (request) => {
    request.write(text.slice(0, 5))
    request.end(text.slice(5))
  })
  expect(reply.status).toBe(status)
})

test('a body just under the limit is served', async () => {
  const text = 'x'.repeat(16 * MIB - 100)
  expect(
    (await post('/rest/open', { tool: 'open_echo', args: { text } })).body.result.text,
  ).toHaveLength(text.length)
})

test('a batch and a query past their limits name them', async () => {
  const batch = (length) => ({ executions: Array(length).fill({ tool: 'open_echo' }) })
  expect((await agent.call('execute_tools', batch(100))).results).toHaveLength(100)
  expect((await agent.call('execute_tools', batch(101))).message).toContain('at most 100')
  expect(await agent.call('search_tools', { query: 'x'.repeat(2000) })).toHaveProperty('tools')
  expect((await agent.call('search_tools', { query: 'x'.repeat(2001) })).message).toContain(
    'at most 2000',
  )
})

test("a provider's response over 32 MiB is an upstream error", async () => {
  const big = await startService(() => 'x'.repeat(32 * MIB))
  onTestFinished(big.close)
  expect(await agent.run('open_fetch', { url: big.url })).toMatchObject({
    error: 'UPSTREAM_ERROR',
    reason: 'RESPONSE_TOO_LARGE',
  })
})

/** Resolves once the wait has begun. Its reply is a stream that stays open. */
async function beginWait(id) {
  const { connectionId } = await agent.call('connect', { integration: 'newrelic' })
  const args = { connectionId, timeoutSec: 900 }
  const params = { name: 'wait_for_connection', arguments: args, _meta: { progressToken: id } }
  return fetch(`${workbench.url}/mcp`, {
    method: 'POST',
    headers: { ...MCP_HEADERS, authorization: `Bearer ${key}` },
    body: JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params }),
  })
}

test('a notification cancels a wait whose stream has begun', async () => {
  const waiting = await beginWait('w')
  const params = { requestId: 'w' }
  await post('/mcp', { jsonrpc: '2.0', method: 'notifications/cancelled', params })
  expect(await waiting.text()).toContain('TIMEOUT')
})

test('the 257th call in flight is told to wait, and a stream counts until it ends', async () => {
  let release
  const gate = new Promise((resolve) => {
    release = resolve
  })
  const slow = await startService(() => gate)
  onTestFinished(slow.close)
  const call = () => post('/rest/open', { tool: 'open_fetch', args: { url: slow.url } })
  const waiting = await beginWait('held')
  const held = Array.from({ length: 255 }, call)
  await expect.poll(() => slow.requests.length, { timeout: 30_000 }).toBe(255)

  for (const refused of [
    await post('/mcp', PING),
    await post('/rest/open', { tool: 'open_echo' }),
  ]) {
    expect(refused.status).toBe(429)
    expect(refused.headers.get('retry-after')).toBe('1')
  }
  await waiting.body.cancel()
  await expect.poll(async () => (await post('/mcp', PING)).status).toBe(200)
  release({ ok: true })
  expect(new Set((await Promise.all(held)).map(({ status }) => status))).toEqual(new Set([200]))
})

test('a missing or wrong key gets a challenge', async () => {
  for (const headers of [
    {},
    { authorization: 'Bearer wbk_wrong' },
    { authorization: `Basic ${key}` },
  ]) {
    const reply = await workbench.request('POST', '/mcp', { body: PING, headers })
    expect(reply.status).toBe(401)
    expect(reply.headers.get('www-authenticate')).toMatch(/^Bearer/)
  }
})

test('an empty key header does not hide the bearer', async () => {
  expect((await post('/mcp', PING, { 'x-workbench-api-key': '' })).status).toBe(200)
  expect((await post('/mcp', PING, { 'x-workbench-api-key': 'wbk_wrong' })).status).toBe(401)
})

test('a body saved with a byte order mark is read', async () => {
  const body = `\uFEFF${JSON.stringify({ tool: 'open_echo', args: { text: 'é' } })}\r\n`
  expect((await post('/rest/open', body)).body).toEqual({ result: { text: 'é' } })
})

test('a foreign Origin or Host is refused, and its own are not', async () => {
  const withHost = (host) =>
    rawPost('/mcp', { host }, (request) => request.end(JSON.stringify(PING)))
  expect((await withHost('rebound.example')).status).toBe(403)
  expect((await withHost(`127.0.0.1:${workbench.port}`)).status).toBe(200)
  for (const origin of ['https://other.example', 'http://localhost:1', 'null']) {
    expect((await post('/mcp', PING, { origin })).status).toBe(403)
  }
  expect((await post('/mcp', PING, { origin: `http://127.0.0.1:${workbench.port}` })).status).toBe(
    200,
  )
})

test.each(['2025-11-25', '2025-06-18', '2025-03-26'])(
  'it speaks %s, with no session',
  async (protocolVersion) => {
    const params = { protocolVersion, capabilities: {}, clientInfo: { name: 'old', version: '1' } }
    const reply = await post('/mcp', { ...PING, method: 'initialize', params })
    expect(reply.body.result.protocolVersion).toBe(protocolVersion)
    expect(reply.headers.has('mcp-session-id')).toBe(false)
    expect((await workbench.request('GET', '/mcp', { key })).status).toBe(405)
  },
)
