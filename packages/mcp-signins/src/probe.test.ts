import { freePort } from '@workbench/fixtures/http'
import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { startStatefulServer } from '@workbench/fixtures/mcp-stateful'
import { expect, onTestFinished, test } from 'vitest'
import { hosted, startVendor } from '../test/world.ts'
import { parseChallenge, probe } from './index.ts'

test.each(['modern', 'legacy'])('an open %s server needs no sign-in', async (era) => {
  const server = await startMcpServer({ era, sessions: true })
  onTestFinished(server.close)
  expect(await probe(server.url)).toEqual({ asksForSignIn: false })
  expect(server.sessions.size).toBe(0)
  await expect(hosted().start('open', server.url)).rejects.toMatchObject({
    code: 'NO_SIGN_IN',
    message: expect.stringContaining('works as it is'),
  })
})

test.each(['modern', 'legacy'])('a %s server whose tool list is huge is one', async (era) => {
  const tools = [{ name: 'a', description: 'x'.repeat(2 ** 21), inputSchema: { type: 'object' } }]
  const server = await startMcpServer({ era, tools })
  onTestFinished(server.close)
  expect(await probe(server.url)).toEqual({ asksForSignIn: false })
})

test('headers go to the server, and not to where it redirects', async () => {
  const [vendor, other] = [await startVendor(), await startVendor()]
  vendor.replies['/mcp'] = { status: 307, headers: { location: other.url } }
  other.replies['/mcp'].headers = { 'www-authenticate': 'Bearer' }
  const answer = await probe(vendor.url, { headers: { 'X-Key': 'secret' } })
  expect(answer).toEqual({ asksForSignIn: true, challenge: 'Bearer' })
  expect(vendor.requests[0].headers['x-key']).toBe('secret')
  expect(other.requests[0].headers['x-key']).toBeUndefined()
})

test('what is no MCP server is told apart', async () => {
  const { url, replies } = await startVendor()
  const codeAt = (target) => probe(target).catch((error) => error.code)
  replies['/mcp'] = { body: '<html>Welcome</html>' }
  expect(await codeAt(url)).toBe('NOT_MCP')
  const rpcError = { jsonrpc: '2.0', id: 1, error: { code: -32601, message: 'No such method' } }
  for (const reply of [{ ok: true }, rpcError, { jsonrpc: '2.0', id: 1, result: {} }]) {
    for (const status of [200, 400]) {
      const fetch = async () => Response.json(reply, { status })
      await expect(probe(url, { fetch })).rejects.toMatchObject({ code: 'NOT_MCP' })
    }
  }
  expect(await codeAt(`${url}/missing`)).toBe('NOT_MCP')
  replies['/mcp'] = { status: 307, headers: { location: url } }
  expect(await codeAt(url)).toBe('TOO_MANY_REDIRECTS')
  expect(await codeAt(`http://127.0.0.1:${await freePort()}`)).toBe('UPSTREAM_UNREACHABLE')
  expect(await codeAt('mcp.example.com')).toBe('INVALID_URL')
})

test.each([
  [
    'Bearer scope="a b", resource_metadata="https://x/y?a=1,2"',
    { scope: 'a b', resourceMetadata: 'https://x/y?a=1,2' },
  ],
  ['bearer Error = insufficient_scope,scope=a', { error: 'insufficient_scope', scope: 'a' }],
  ['Basic scope="no", Bearer scope="yes", DPoP scope="no"', { scope: 'yes' }],
  ['Bearer error_description="say \\"scope=no\\", Basic", scope="yes"', { scope: 'yes' }],
  ['Bearer resource_metadata=https://x/y', { resourceMetadata: 'https://x/y' }],
  ['', {}],
])('reads the challenge %s', (header, expected) => {
  expect(parseChallenge(header)).toEqual(expected)
})

test.each([
  [{ transport: 'sse' }, '/sse', { transport: 'sse' }],
  [{ transport: 'sse', path: '/events' }, '/events', { transport: 'sse' }],
  [{ transport: 'sse' }, '/', { transport: 'sse', url: '/sse' }],
  [{}, '/mcp/', { url: '/mcp' }],
])('finds the server %j from %s', async (options, path, { url, transport }) => {
  const { origin, close } = await startStatefulServer(options)
  onTestFinished(close)
  const found = { asksForSignIn: false, url: url && origin + url, transport }
  expect(await probe(origin + path)).toEqual(found)
})
