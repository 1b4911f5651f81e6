import { describe, expect, test } from 'vitest'
import { createDirectHandler } from './direct.ts'
import { createSdkHandler } from './handler.ts'
import { createMcpTools } from './tools.ts'

const IMAGE = { type: 'image', data: 'AAAA', mimeType: 'image/png' }
const metaTool = (name, reply, streams = false) => ({
  listing: { name },
  streams,
  call: async (_, args) => ({ value: { args }, ...reply }),
})
const tools = createMcpTools({
  metaTools: [
    metaTool('echo'),
    metaTool('fail', { isError: true }),
    metaTool('picture', { images: [IMAGE] }),
    metaTool('wait', {}, true),
  ],
  exposedTools: { call: async (_, name, args) => ({ value: { name, args } }) },
})
const direct = createDirectHandler(tools)
const sdk = createSdkHandler(tools)

const MCP = 'io.modelcontextprotocol/'
const ENVELOPE = {
  [`${MCP}protocolVersion`]: '2026-07-28',
  [`${MCP}clientInfo`]: { name: 'agent', version: '1' },
  [`${MCP}clientCapabilities`]: {},
}

/** An ordinary call in one version, with `change` applied, as each path answers it. */
async function answers(version, change) {
  const { name = 'echo', exposed = [] } = change
  const modern = version === '2026-07-28'
  const headers = JSON.parse(
    JSON.stringify({
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      'mcp-protocol-version': version,
      ...(modern && { 'mcp-method': 'tools/call', 'mcp-name': name }),
      ...change.headers,
    }),
  )
  const _meta = modern ? { ...ENVELOPE, ...change.meta } : change.meta
  const params = { name, arguments: { text: 'é "😀"\n' }, _meta, ...change.params }
  const body = JSON.stringify({
    jsonrpc: '2.0',
    id: 7,
    method: 'tools/call',
    params,
    ...change.body,
  })
  const client = { caller: { agent: { id: 'key_1' } }, exposed }
  const request = new Request('http://localhost/mcp', { method: 'POST', headers, body })
  return {
    own: await direct(client, headers, JSON.parse(body), new AbortController().signal),
    theirs: () => sdk(client, request, JSON.parse(body), new AbortController().signal),
  }
}

async function expectEqualAnswers(version, change) {
  const { own, theirs } = await answers(version, change)
  const response = await theirs()
  expect([response.status, ...response.headers]).toEqual([
    200,
    ['content-type', 'application/json'],
  ])
  expect(own).toBe(await response.text())
}

const VERSIONS = [undefined, '2025-03-26', '2025-06-18', '2025-11-25', '2026-07-28']

describe.each(VERSIONS)('in version %s', (version) => {
  test.each(
    Object.entries({
      'a result': {},
      'a failure': { name: 'fail' },
      'an image': { name: 'picture' },
      'an exposed tool': { name: 'desk_get', exposed: ['desk'] },
      'no arguments': { params: { arguments: undefined } },
      'a text as id': { body: { id: 'a"b' } },
      'zero as id': { body: { id: 0 } },
      'a progress token': { meta: { progressToken: 3, 'claudecode/toolUseId': 'toolu_1' } },
    }),
  )("answers with the SDK's bytes for %s", (_, change) => expectEqualAnswers(version, change))

  test.each(
    Object.entries({
      'an unknown tool': { name: 'nothing' },
      'a tool that streams': { name: 'wait' },
      'another method': { body: { method: 'tools/list' } },
      'a notification': { body: { id: undefined } },
      'a null id': { body: { id: null } },
      'a fraction as id': { body: { id: 1.5 } },
      'another JSON-RPC': { body: { jsonrpc: '1.0' } },
      'an extra field': { body: { extra: 1 } },
      'a list as arguments': { params: { arguments: [] } },
      'null as arguments': { params: { arguments: null } },
      'an argument named __proto__': { params: { arguments: JSON.parse('{"__proto__":1}') } },
      'a task': { params: { task: {} } },
      'a bad progress token': { meta: { progressToken: {} } },
      'bad client info': { meta: { [`${MCP}clientInfo`]: { name: 1 } } },
      'bad capabilities': { meta: { [`${MCP}clientCapabilities`]: { roots: 1 } } },
      'another version in the body': { meta: { [`${MCP}protocolVersion`]: '2030-01-01' } },
      'another version in the header': { headers: { 'mcp-protocol-version': '2030-01-01' } },
      'another name in the header': { headers: { 'mcp-name': 'fail' } },
      'another method in the header': { headers: { 'mcp-method': 'ping' } },
      'a client that takes no stream': { headers: { accept: 'application/json' } },
      'another content type': { headers: { 'content-type': 'text/plain' } },
    }),
  )('leaves %s to the SDK', async (_, change) => {
    expect((await answers(version, change)).own).toBeUndefined()
  })
})

test("answers with the SDK's bytes for a client that describes itself in full", () =>
  expectEqualAnswers('2026-07-28', {
    meta: {
      [`${MCP}clientInfo`]: { name: '', version: '', title: '', description: '', websiteUrl: '' },
      [`${MCP}clientCapabilities`]: {
        roots: { listChanged: true },
        sampling: {},
        elicitation: { form: {}, url: {} },
      },
    },
  }))
