import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import {
  createMcpHandler,
  isLegacyRequest,
  Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server'
import { CodedError } from '@workbench/common'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { isPlainCall } from './plain-call.ts'
import { createMcpServing } from './serve.ts'

const INFO = { name: 'both', version: '1' }
const GREETING = { capabilities: { tools: {}, resources: {} }, instructions: 'Echo things.' }
const HANDLERS = {
  'tools/call': ({ arguments: args }) => ({
    content: [{ type: 'text', text: JSON.stringify({ args }) }],
  }),
  'tools/list': () => ({ tools: [{ name: 'echo', inputSchema: { type: 'object' } }] }),
  'resources/read': ({ uri }) => ({ contents: [{ uri, text: 'Read.' }] }),
}

// The SDK's own server is the reference for what each request gets.
function sdkServer() {
  const server = new Server(INFO, GREETING)
  for (const [method, run] of Object.entries(HANDLERS)) {
    server.setRequestHandler(method, ({ params }) => run(params))
  }
  return server
}
const modern = createMcpHandler(sdkServer, { legacy: 'reject' })
async function askSdk(init) {
  const request = new Request('http://localhost/mcp', init)
  if (!(await isLegacyRequest(request))) return modern.fetch(request)
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true })
  await sdkServer().connect(transport)
  return transport.handleRequest(request)
}

const endpoint = {
  serverInfo: () => INFO,
  greeting: async () => ({ ...GREETING, serverInfo: INFO }),
  async request(method, params) {
    if (HANDLERS[method]) return HANDLERS[method](params)
    if (method === 'ping') return {}
    throw new CodedError('INVALID_REQUEST', 'Method not found', { details: { rpcCode: -32601 } })
  },
}
const serving = createMcpServing({ stopping: new AbortController().signal })
const server = createServer(async (incoming, outgoing) => {
  const exchange = {
    endpoint,
    caller: { agent: { id: 'key_1' } },
    headers: incoming.headers,
    outgoing,
  }
  await serving.post(exchange, JSON.parse(await text(incoming)))
})
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'))
afterAll(() => void server.close().closeAllConnections())

const MCP = 'io.modelcontextprotocol/'
const ENVELOPE = {
  [`${MCP}protocolVersion`]: '2026-07-28',
  [`${MCP}clientInfo`]: { name: 'agent', version: '1' },
  [`${MCP}clientCapabilities`]: {},
}

/** An ordinary call in one version, with `change` applied. */
function requestIn(version, change) {
  const { method = 'tools/call' } = change
  const isModern = version === '2026-07-28'
  const headers = JSON.parse(
    JSON.stringify({
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      'mcp-protocol-version': version,
      ...(isModern && { 'mcp-method': method, 'mcp-name': 'echo' }),
      ...change.headers,
    }),
  )
  const _meta = isModern ? { ...ENVELOPE, ...change.meta } : change.meta
  const params = { name: 'echo', arguments: { text: 'é "😀"\n' }, _meta, ...change.params }
  const message = { jsonrpc: '2.0', id: 7, method, params, ...change.body }
  const body = change.batch ? [message, { ...message, id: 8 }] : message
  return { method: 'POST', headers, body: JSON.stringify(body) }
}

/** An error's wording and code are each server's own, unless the status is 200. */
async function gist(response) {
  const { status } = response
  const body = status === 202 ? undefined : await response.json()
  if (!body?.error) return { status, body }
  return { status, code: status === 200 ? body.error.code : undefined }
}

const HELLO = { capabilities: {}, clientInfo: INFO }
const PLAIN = {
  'a call': {},
  'no arguments': { params: { arguments: undefined } },
  'a text as id': { body: { id: 'a"b' } },
  'zero as id': { body: { id: 0 } },
  'a progress token': { meta: { progressToken: 3, 'claudecode/toolUseId': 'toolu_1' } },
}
const OTHERS = {
  'a list': { method: 'tools/list' },
  'a read': { method: 'resources/read', params: { uri: 'echo' } },
  'a read of a URI that is not ASCII': {
    method: 'resources/read',
    params: { uri: 'é' },
    headers: { 'mcp-name': '=?base64?w6k=?=' },
  },
  'a ping': { method: 'ping' },
  'a discovery': { method: 'server/discover' },
  'an unknown method': { method: 'tools/juggle' },
  'a handshake': { method: 'initialize', params: { ...HELLO, protocolVersion: '2025-06-18' } },
  'a handshake from the future': {
    method: 'initialize',
    params: { ...HELLO, protocolVersion: '2030-01-01' },
  },
  'a batch': { batch: true },
  'a notification': { body: { id: undefined } },
  'a null id': { body: { id: null } },
  'a fraction as id': { body: { id: 1.5 } },
  'another JSON-RPC': { body: { jsonrpc: '1.0' } },
  'an extra field': { body: { extra: 1 } },
  'a list as arguments': { params: { arguments: [] } },
  'null as arguments': { params: { arguments: null } },
  'a bad progress token': { meta: { progressToken: {} } },
  'bad client info': { meta: { [`${MCP}clientInfo`]: { name: 1 } } },
  'bad capabilities': { meta: { [`${MCP}clientCapabilities`]: { roots: 1 } } },
  'another version in the body': { meta: { [`${MCP}protocolVersion`]: '2030-01-01' } },
  'another version in the header': { headers: { 'mcp-protocol-version': '2030-01-01' } },
  'an unknown old version': { headers: { 'mcp-protocol-version': '2020-01-01' } },
  'another name in the header': { headers: { 'mcp-name': 'fail' } },
  'another method in the header': { headers: { 'mcp-method': 'ping' } },
  'a client that takes no stream': { headers: { accept: 'application/json' } },
  'another content type': { headers: { 'content-type': 'text/plain' } },
}

describe.each([undefined, '2025-03-26', '2025-06-18', '2025-11-25', '2026-07-28'])(
  'in version %s',
  (version) => {
    test.each(Object.entries({ ...PLAIN, ...OTHERS }))(
      "%s gets what the SDK's server gives",
      async (name, change) => {
        const init = requestIn(version, change)
        const ours = await fetch(`http://127.0.0.1:${server.address().port}`, init)
        expect(await gist(ours)).toEqual(await gist(await askSdk(init)))
        expect(isPlainCall(init.headers, JSON.parse(init.body))).toBe(name in PLAIN)
      },
    )
  },
)

test("a call whose client describes itself in full still skips the SDK's checks", () => {
  const meta = {
    [`${MCP}clientInfo`]: { name: '', version: '', title: '', description: '', websiteUrl: '' },
    [`${MCP}clientCapabilities`]: {
      roots: { listChanged: true },
      sampling: {},
      elicitation: { form: {}, url: {} },
    },
  }
  const { headers, body } = requestIn('2026-07-28', { meta })
  expect(isPlainCall(headers, JSON.parse(body))).toBe(true)
})

test('a slow request with no time limit gets its headers, and its session id, before its answer', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] })
  onTestFinished(vi.useRealTimers)
  let greet = () => {}
  async function greeting() {
    vi.advanceTimersByTime(10_000)
    await new Promise((resolve) => {
      greet = resolve
    })
    return endpoint.greeting()
  }
  const slow = createServer(async (incoming, outgoing) => {
    const exchange = {
      endpoint: { ...endpoint, isUntimed: true, listen() {}, greeting },
      caller: { agent: { id: 'key_1' } },
      headers: incoming.headers,
      outgoing,
    }
    await serving.post(exchange, JSON.parse(await text(incoming)))
  })
  await once(slow.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void slow.close().closeAllConnections())

  const params = { ...HELLO, protocolVersion: '2025-11-25' }
  const init = requestIn('2025-11-25', { method: 'initialize', params })
  const response = await fetch(`http://127.0.0.1:${slow.address().port}`, init)
  expect(response.headers.get('mcp-session-id')).toMatch(/^2025-11-25\./)
  greet()
  expect(await response.text()).toContain('Echo things.')
})
