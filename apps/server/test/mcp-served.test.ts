import { fileURLToPath } from 'node:url'
import { CLIENT_VERSIONS } from '@workbench/fixtures/mcp-clients'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { AUDIO } from './mcp-peer.mjs'
import { jsonIn, SECRET, talkingClient, text } from './mcp-world.ts'
import { rpc, startWorld } from './relay-world.ts'

const PEER = fileURLToPath(new URL('mcp-peer.mjs', import.meta.url))
const [LEGACY, MODERN] = ['v1 2025-11-25', 'v2 2026-07-28']
const LOG = { method: 'notifications/message', params: { level: 'error', data: 'Oh dear' } }
const updated = (uri) => ({ method: 'notifications/resources/updated', params: { uri } })
let world
beforeAll(async () => {
  world = await startWorld()
  const flags = ['--unconfined', '--per-person', '--secret', 'TOKEN']
  await world.workbench.mustRun('server', 'add', 'peer', ...flags, '--', process.execPath, PEER)
  await world.session.mustRequest('POST', '/api/auth/apikey/peer', { values: { TOKEN: SECRET } })
})
afterAll(() => world.workbench.close())

const connect = (kind, key = world.key, path = '/mcp/peer') =>
  talkingClient(world.workbench.url + path, key, kind)
const keyWith = (policy) =>
  world.session.mustRequest('POST', '/api/keys', { name: 'limited', policy })
const refusal = (error) => ({ data: { error } })

test.each(CLIENT_VERSIONS)(
  "a %s client gets the server's own names, results and errors",
  async (kind) => {
    const agent = await connect(kind)
    const { client } = agent
    expect([client.getServerVersion(), client.getInstructions()]).toEqual([
      { name: 'local', version: '9.9' },
      'Be kind.',
    ])
    expect(client.getServerCapabilities()).toMatchObject({
      logging: {},
      resources: { subscribe: true },
    })
    expect((await client.listTools()).tools[0]).toEqual({
      name: 'echo',
      inputSchema: { type: 'object' },
      annotations: { readOnlyHint: true },
    })
    const result = { content: [text('No.'), AUDIO], isError: true, _meta: { own: 1 } }
    expect(await agent.call('echo', { result })).toMatchObject(result)

    expect((await client.listResources()).resources[0].uri).toBe('note://shared')
    expect((await client.readResource({ uri: 'any://thing' })).contents[0].text).toBe(
      'local has any://thing',
    )
    await expect(client.readResource({ uri: 'page://gone' })).rejects.toMatchObject({
      code: -32050,
      data: { since: 1 },
    })
    const { messages } = await client.getPrompt({ name: 'greet', arguments: { who: SECRET } })
    expect(messages[0].content).toEqual(text('local greets [redacted]'))

    const seen = []
    await agent.call(
      'count',
      { steps: 2, confirm: true },
      { onprogress: (it) => it.total && seen.push(it.progress) },
    )
    expect(seen).toEqual([1, 2])
    expect(jsonIn(await agent.call('interview')).greeting).toBe('GREET ADA')
    expect(agent.asked[1].message).toBe('Name?')
  },
)

test("a question that went with another of the agent's calls moves on when that is cancelled", async () => {
  const other = new AbortController()
  function elicit() {
    if (other.signal.aborted) return { action: 'accept', content: {} }
    other.abort()
    return new Promise(() => {})
  }
  const agent = await talkingClient(`${world.workbench.url}/mcp/peer`, world.key, LEGACY, {
    elicit,
  })
  // Over stdio a question goes with the newest call, so a second one is started before it comes.
  function onprogress({ total }) {
    if (!total) return
    agent.call('count', { steps: 1, ms: 60_000 }, { signal: other.signal }).catch(() => {})
  }
  const result = await agent.call('count', { steps: 1, ms: 1000, confirm: true }, { onprogress })
  expect([jsonIn(result), agent.asked.length]).toEqual(['counted', 2])
})

test('a 2025 client hears logs and updates, with secrets masked', async () => {
  const agent = await connect(LEGACY)
  await agent.client.setLoggingLevel('debug')
  await agent.client.subscribeResource({ uri: 'note://shared' })
  await agent.call('announce', { ...LOG, params: { level: 'info', data: SECRET } })
  await agent.call('announce', updated('note://shared'))
  await expect
    .poll(() => agent.heard)
    .toMatchObject([{ params: { data: '[redacted]' } }, updated('note://shared')])
})

test('a 2026 client hears what it subscribed to, and logs at the level that it names', async () => {
  const agent = await connect(MODERN)
  const subscription = await agent.client.listen({ resourceSubscriptions: ['note://shared'] })
  for (const uri of ['local://own', 'note://shared']) await agent.call('announce', updated(uri))
  await expect.poll(() => agent.heard).toMatchObject([updated('note://shared')])
  for (const level of [undefined, 'critical', 'info']) {
    const _meta = { 'io.modelcontextprotocol/logLevel': level }
    await agent.client.callTool({ name: 'announce', arguments: LOG, _meta })
  }
  expect(agent.heard.slice(1)).toMatchObject([LOG])
  await subscription.close()
})

test("a stream ends when its agent is revoked, and the old transport's GET is told what to use", async () => {
  const { key, secret } = await keyWith({})
  const listen = (headers) =>
    fetch(`${world.workbench.url}/mcp/peer`, {
      headers: { authorization: `Bearer ${secret}`, accept: 'text/event-stream', ...headers },
    })
  expect(await (await listen()).text()).toContain('Streamable HTTP')
  const stream = await listen({ 'mcp-protocol-version': '2025-11-25' })
  expect(stream.headers.get('content-type')).toBe('text/event-stream')
  await world.session.mustRequest('DELETE', `/api/keys/${key.id}`)
  expect(await stream.text()).toBe('')
})

describe.each([LEGACY, MODERN])('for a %s client', (kind) => {
  test('policy hides and denies tools, and a call is on the record', async () => {
    const agent = await connect(kind, (await keyWith({ effects: { write: 'deny' } })).secret)
    expect((await agent.client.listTools()).tools.map(({ name }) => name)).toEqual(['echo'])
    await expect(agent.call('ECHO')).rejects.toMatchObject(refusal('NOT_ALLOWED'))
    await expect(agent.call('interview')).rejects.toMatchObject(refusal('NOT_ALLOWED'))
    await agent.call('echo', { result: { content: [], isError: true } })
    const latest = async () =>
      (await world.session.mustRequest('GET', '/api/activity?integration=peer')).entries
    await expect
      .poll(async () => (await latest()).slice(0, 2))
      .toMatchObject([
        { tool: 'peer__echo', door: 'relay', account: 'default', outcome: 'UPSTREAM_ERROR' },
        { tool: 'peer__interview', outcome: 'NOT_ALLOWED' },
      ])
  })

  test('an approval lets one call through', async () => {
    const agent = await connect(kind, (await keyWith({ effects: { write: 'ask' } })).secret)
    const { approvalId } = await agent.call('interview').catch(({ data }) => data)
    await world.session.mustRequest('POST', `/api/approvals/${approvalId}`, { approve: true })
    expect(jsonIn(await agent.call('interview')).greeting).toBe('GREET ADA')
    await expect(agent.call('interview')).rejects.toMatchObject(refusal('APPROVAL_REQUIRED'))
  })
})

test('a corrected effect shows in the list and counts for policy', async () => {
  await world.workbench.mustRun('server', 'effect', 'peer', 'shaped', 'read')
  const { client } = await connect(LEGACY, (await keyWith({ effects: { write: 'deny' } })).secret)
  const shaped = async () => (await client.listTools()).tools.find(({ name }) => name === 'shaped')
  await expect.poll(shaped).toMatchObject({ annotations: { readOnlyHint: true } })
  const result = { content: [], structuredContent: { value: 'a' } }
  expect(await client.callTool({ name: 'shaped', arguments: { result } })).toEqual(result)
})

test('?account= chooses the account', async () => {
  const echo = rpc('tools/call', {
    name: 'echo',
    arguments: { result: { content: [text('work-0123456789abcdef')] } },
  })
  const { error } = (await world.post('/mcp/peer?account=work', echo)).body
  expect(error.message).toContain('work')
  await world.session.mustRequest('POST', '/api/auth/apikey/peer?account=work', {
    values: { TOKEN: 'work-0123456789abcdef' },
  })
  const said = async (path) => (await world.post(path, echo)).body.result.content[0].text
  expect([await said('/mcp/peer?account=work'), await said('/mcp/peer')]).toEqual([
    '[redacted]',
    'work-0123456789abcdef',
  ])
})
