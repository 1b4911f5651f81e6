import { gzipSync } from 'node:zlib'
import { connectAgent } from '@workbench/fixtures/agent'
import { startCluster } from '@workbench/fixtures/cluster'
import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { startStatefulServer } from '@workbench/fixtures/mcp-stateful'
import { startOidc } from '@workbench/fixtures/oidc'
import { hasPostgres } from '@workbench/fixtures/postgres'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { CALLBACK, startWorld } from './remote-world.ts'

const STATE_IS_GONE = expect.stringContaining('is gone')
const until = (read) => expect.poll(read, { timeout: 20_000, interval: 20 })
const textsOf = async ({ client }, name, args = {}) =>
  (await client.callTool({ name, arguments: args })).content.map((it) => it.text)

let world, owner, agent
beforeAll(async () => {
  world = await startWorld()
  owner = world.owner
  agent = await owner.agent()
})
afterAll(() => world?.close())
const notes = (options) => world.keep(startStatefulServer(options))

describe('a server is found, by the probe and by both ways, on first use', () => {
  const redirecting = (status) => (request, response) =>
    request.url === '/mcp' && response.writeHead(status, { location: '/mcp/' }).end()
  const CASES = [
    ['SSE at /sse', { transport: 'sse' }, '/sse'],
    ['SSE at another path', { transport: 'sse', path: '/events' }, '/events'],
    ['SSE on a bare host', { transport: 'sse' }, ''],
    ['Streamable HTTP at /sse', { path: '/sse' }, '/sse'],
    ['a bare host', {}, ''],
    ['a slash too many', {}, '/mcp/'],
    ['a slash too few', { path: '/mcp/' }, '/mcp'],
    ['upper case', {}, '/MCP'],
    ['a 307', { path: '/mcp/' }, '/mcp', redirecting(307)],
    ['a 301', { path: '/mcp/' }, '/mcp', redirecting(301)],
  ].map((it, index) => [it[0], `s${index}`, it[1], it[2], it[3]])

  test.each(CASES)('%s', async (_, name, options, path, intercept) => {
    const server = await notes(options)
    server.controls.intercept = intercept
    // Each is a server of its own, so that no way profits from what another has found.
    for (const way of ['probed', 'called', 'relayed']) {
      const typed = `127.0.0.1:${server.port}${path}?${way}`.replace('?', intercept ? '#' : '?')
      await owner.add(`${name}-${way}`, typed)
      if (way === 'probed') expect(await owner.check(`${name}-${way}`)).toEqual({ state: 'open' })
      else if (way === 'called') {
        expect(await agent.run(`${name}-${way}__recall`)).toEqual({ result: 'nothing' })
      } else {
        const relayed = await owner.agent(`/mcp/${name}-${way}`, 'v1')
        await textsOf(relayed, 'remember', { note: 'kept' })
        expect(await textsOf(relayed, 'recall')).toEqual(['kept'])
      }
      await owner.request('DELETE', `/api/servers/${name}-${way}`)
    }
  })

  test('but a key goes to no other path than the one that was typed', async () => {
    const server = await notes()
    await owner.add('wrong', `${server.origin}/team`, { headers: ['X-Key: header-secret'] })
    expect((await owner.check('wrong')).problem.code).toBe('NOT_MCP')
    expect(new Set(server.requests.map((it) => it.url))).toEqual(new Set(['/team', '/team/']))
  })
})

test('an SSE server on a bare host takes a sign-in, and its token is masked by both ways', async () => {
  const redirectUris = [world.workbench.url + CALLBACK]
  const oidc = await world.keep(
    startOidc({ registration: true, resourceIndicators: true, redirectUris }),
  )
  const server = await notes({ transport: 'sse', oidc })
  // As in most servers, only the routes that exist ask for a token.
  server.controls.intercept = ({ url }, response) =>
    !/^\/(sse|messages|\.well-known)/.test(url) && response.writeHead(404).end()
  await owner.add('old', server.origin)
  expect((await owner.check('old')).state).toBe('needs_sign_in')
  expect(await agent.run('old__recall')).toMatchObject({ error: 'NOT_CONNECTED' })

  await owner.signIn('old')
  expect(await owner.check('old')).toEqual({ state: 'signed_in' })
  const note = server.requests.findLast((it) => it.headers.authorization).headers.authorization
  expect((await agent.run('old__remember', { note })).result).toBe('Bearer [redacted]')
  const [said] = await textsOf(await owner.agent('/mcp/old'), 'remember', { note })
  expect(said).toBe('Bearer [redacted]')
})

test("an SSE server's refused key shows in its health", async () => {
  const server = await notes({ transport: 'sse' })
  server.controls.intercept = ({ headers }, response) =>
    headers['x-key'] !== 'the-right-key' && response.writeHead(401).end()
  await owner.add('keyed', server.url, { headers: ['X-Key: the-wrong-key'] })
  expect(await agent.run('keyed__recall')).toMatchObject({ reason: 'KEY_REFUSED' })
  await owner.request('PUT', '/api/servers/keyed/key', { headers: { 'x-key': 'the-right-key' } })
  expect(await agent.run('keyed__recall')).toEqual({ result: 'nothing' })
})

test.each(['http', 'sse'])('over %s, each door says once that state is gone', async (transport) => {
  const server = await notes({ transport })
  await owner.add(transport, server.url)
  const key = await owner.key()
  const at = (path) => world.keep(connectAgent(world.workbench.url + path, key))
  const [plain, exposed] = [await at('/mcp'), await at(`/mcp?expose=${transport}`)]
  async function forget() {
    expect(await plain.run(`${transport}__remember`, { note: 'kept' })).toEqual({ result: 'kept' })
    server.sessions.clear()
  }

  await forget()
  expect(await plain.run(`${transport}__recall`)).toEqual({
    result: 'nothing',
    warnings: [STATE_IS_GONE],
  })
  await forget()
  expect(await textsOf(exposed, `${transport}__recall`)).toEqual(['nothing', STATE_IS_GONE])
  if (transport === 'http') return
  await forget()
  expect(await textsOf(await at('/mcp/sse'), 'recall')).toEqual(['nothing', STATE_IS_GONE])
})

const found = async ({ call }, query) => JSON.stringify(await call('search_tools', { query }))
const listed = async ({ client }) => (await client.listTools()).tools.map((it) => it.name)

test("a tool that one agent's session adds shows at that agent's doors alone", async () => {
  await owner.add('doors', (await notes()).url)
  const [one, two] = [
    await owner.agent('/mcp?expose=doors'),
    await owner.agent('/mcp?expose=doors'),
  ]
  await one.run('doors__unlock')
  await until(() => found(one, 'hidden door')).toContain('doors__hidden_door')
  expect(await listed(one)).toContain('doors__hidden_door')
  expect(await one.run('doors__hidden_door')).toEqual({ result: 'open' })
  expect(await found(two, 'hidden door')).not.toContain('doors__hidden_door')
  expect(await listed(two)).not.toContain('doors__hidden_door')
  expect(await two.run('doors__hidden_door')).toMatchObject({ error: 'TOOL_NOT_FOUND' })
})

test("a 2026 server's announcement changes its list, in an old draft and in gzip", async () => {
  const server = await world.keep(startMcpServer({ era: 'modern', listChanged: true }))
  await owner.add('modern', server.url)
  const exposed = await owner.agent('/mcp?expose=modern', 'v1')
  expect(await listed(exposed)).toContain('modern__echo')
  const count = { type: 'integer', minimum: 0, exclusiveMinimum: true }
  const schema = { type: 'object', properties: { count } }
  server.controls.tools = [{ name: 'tally', inputSchema: schema, outputSchema: schema }]
  server.announce()
  await until(() => found(exposed, 'tally')).toContain('modern__tally')

  const { tools } = await exposed.client.listTools()
  const upgraded = { properties: { count: { exclusiveMinimum: 0 } } }
  expect(tools.filter((it) => it.name.startsWith('modern__'))).toMatchObject([
    { inputSchema: upgraded, outputSchema: upgraded },
  ])
  expect(await exposed.run('modern__tally', { count: 0 })).toMatchObject({ error: 'INVALID_ARGS' })
  server.controls.intercept = ({ body }) => {
    const { id, method } = JSON.parse(body)
    const result = { resultType: 'complete', content: [], structuredContent: { count: 1 } }
    const headers = { 'content-type': 'application/json', 'content-encoding': 'gzip' }
    const packed = gzipSync(JSON.stringify({ jsonrpc: '2.0', id, result }))
    return method === 'tools/call' ? new Response(packed, { headers }) : undefined
  }
  expect(await exposed.run('modern__tally', { count: 1 })).toEqual({ result: { count: 1 } })
})

test.runIf(hasPostgres())(
  'state holds across replicas, and over HTTP outlasts its holder',
  async () => {
    const cluster = await startCluster({ replicas: 2 })
    onTestFinished(cluster.close)
    const [key] = await Promise.all([
      cluster.createKey(),
      ...['http', 'sse'].map(async (transport) =>
        cluster.mustRun('server', 'add', transport, (await notes({ transport })).url),
      ),
    ])
    const on = (index) => async (tool, args) => {
      const path = `/rest/${tool.split('__')[0]}`
      return (await cluster.replicas[index].request('POST', path, { key, body: { tool, args } }))
        .body
    }
    const [first, second] = [on(0), on(1)]

    for (const name of ['http', 'sse']) {
      await until(() => first(`${name}__remember`, { note: name })).toEqual({ result: name })
      await first(`${name}__unlock`)
      expect(await second(`${name}__recall`)).toEqual({ result: name })
      expect(await second(`${name}__hidden_door`)).toEqual({ result: 'open' })
    }
    await cluster.replicas[0].stop()
    expect(await second('http__recall')).toEqual({ result: 'http' })
    expect(await second('http__ping_back')).toEqual({ result: 'answered' })
    expect(await second('sse__recall')).toEqual({ result: 'nothing', warnings: [STATE_IS_GONE] })
  },
)
