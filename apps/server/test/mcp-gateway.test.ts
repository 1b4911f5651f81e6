import { once } from 'node:events'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { startService } from '@workbench/fixtures/http'
import { CLIENT_VERSIONS } from '@workbench/fixtures/mcp-clients'
import { BIN, OWNER, startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { AUDIO } from './mcp-peer.mjs'
import { addPeer, jsonIn, SECRET, talkingClient, text } from './mcp-world.ts'
import { rpc, startWorld } from './relay-world.ts'

const MODERN = 'v2 2026-07-28'
const BOTH = ['v1 2025-11-25', MODERN]
let world, one, two
let servers = 0
beforeAll(async () => {
  world = await startWorld()
  ;[one, two] = await Promise.all(['one', 'two'].map((name) => addPeer(world.workbench, name)))
})
afterAll(() => Promise.all([world.workbench.close(), one.close(), two.close()]))

const connect = (kind, path = '/mcp?expose=one', options = {}, key = world.key) =>
  talkingClient(world.workbench.url + path, key, kind, options)
const execute = async (agent, executions, request) =>
  jsonIn(await agent.call('execute_tools', { executions }, request)).results
const link = (uri) => ({ type: 'resource_link', name: 'link', uri })

describe.each(CLIENT_VERSIONS)('a %s client', (kind) => {
  test('hears progress from an exposed tool, and rising progress from a batch', async () => {
    const agent = await connect(kind)
    const seen = []
    // The v2 client reports its own retries as progress with no total.
    const onprogress = ({ progress, total }) => total && seen.push([progress, total])
    await agent.call('one__count', { steps: 2, confirm: true }, { onprogress })
    expect(seen.splice(0)).toEqual([
      [1, 2],
      [2, 2],
    ])
    const counts = ['one', 'two'].map((it) => ({
      tool: `${it}__count`,
      args: { steps: 3, confirm: true },
    }))
    await execute(agent, counts, { onprogress })
    expect(seen.length).toBeGreaterThan(2)
    expect(seen.every(([now, total], at) => total === 2 && now > (seen[at - 1]?.[0] ?? 0))).toBe(
      true,
    )
  })

  test('is asked for input and for a sample, and each tool runs once', async () => {
    const agent = await connect(kind)
    const first = jsonIn(await agent.call('one__interview'))
    expect(first.greeting).toBe('GREET ADA')
    expect(agent.asked[0].message).toBe('one asks: Name?')
    const results = await execute(agent, [{ tool: 'one__interview' }, { tool: 'two__interview' }])
    expect(results).toMatchObject([
      { result: { run: first.run + 1 } },
      { result: { greeting: 'GREET ADA' } },
    ])
    expect(agent.asked).toHaveLength(6)
  })

  test('reads resources and prompts, and completes them', async () => {
    const { client } = await connect(kind, '/mcp')
    const uris = (await client.listResources()).resources.map(({ uri }) => uri)
    expect(uris).toEqual([
      'workbench://one/note://shared',
      'one://own',
      'workbench://two/note://shared',
      'two://own',
    ])
    expect((await client.readResource({ uri: uris[2] })).contents).toEqual([
      { uri: uris[2], text: 'two has note://shared' },
    ])
    const templates = (await client.listResourceTemplates()).resourceTemplates.map(
      (it) => it.uriTemplate,
    )
    expect(templates.slice(0, 2)).toEqual(['workbench://one/page://{id}', 'one://rows/{id}'])
    expect((await client.readResource({ uri: 'two://rows/7' })).contents[0].text).toBe(
      'two has two://rows/7',
    )

    const { prompts } = await client.listPrompts()
    expect(prompts.map(({ name }) => name)).toEqual(['one__greet', 'two__greet'])
    const { messages } = await client.getPrompt({ name: 'two__greet', arguments: { who: SECRET } })
    expect(messages[0].content).toEqual(text('two greets [redacted]'))
    const complete = async (ref) =>
      (await client.complete({ ref, argument: { name: 'id', value: 'a' } })).completion.values
    expect(await complete({ type: 'ref/prompt', name: 'one__greet' })).toEqual(['one greet a'])
    expect(await complete({ type: 'ref/resource', uri: templates[0] })).toEqual([
      'one page://{id} a',
    ])
  })

  test('gets audio, links and structured output in a form that its version has', async () => {
    const agent = await connect(kind)
    const listed = (await agent.client.listTools()).tools.find(({ name }) => name === 'one__shaped')
    expect(listed).toMatchObject({ title: 'Shaped', outputSchema: { required: ['value'] } })
    const result = {
      content: [text('Hear.'), AUDIO, link('one://own')],
      structuredContent: { value: 'a' },
    }
    const content = kind.endsWith('03-26')
      ? [text('Hear.'), AUDIO, text(expect.stringContaining('one://own')), text('{"value":"a"}')]
      : result.content
    expect(await agent.call('one__shaped', { result })).toMatchObject({ ...result, content })

    const executions = [{ tool: 'one__echo', args: { result: { content: [AUDIO] } } }]
    const batch = await agent.call('execute_tools', { executions })
    expect([jsonIn(batch).results[0].result.attached, batch.content[1]]).toEqual([1, AUDIO])
  })
})

test('audio reaches a client of 2024-11-05 as a resource', async () => {
  const agent = await connect('v1 2024-11-05')
  const { content } = await agent.call('one__echo', { result: { content: [AUDIO] } })
  expect(content).toMatchObject([{ type: 'resource', resource: { blob: AUDIO.data } }])
})

test("a plugin's progress keeps its call alive, and reaches the client", async () => {
  const plugins = {
    'slow/manifest.ts': `export default { name: 'slow', version: '1.0.0', auth: { type: 'none' } }`,
    'slow/tools/index.ts': `import { reportProgress } from '@workbench/plugin-sdk'
      export const work = { name: 'slow_work', integration: 'slow', description: 'Work.',
        inputSchema: { type: 'object', properties: { reports: { type: 'boolean' } } },
        async handler(ctx, { reports }) {
          for (let step = 0; step < 15; step++) {
            if (reports) reportProgress(ctx, { message: 'Working' })
            await new Promise((resolve) => setTimeout(resolve, 100))
          }
          return 'done'
        } }`,
  }
  const workbench = await startWorkbench({ plugins, env: { TOOL_TIMEOUT_SECONDS: '1' } })
  onTestFinished(workbench.close)
  const agent = await talkingClient(`${workbench.url}/mcp`, await workbench.createKey(), MODERN)
  const seen = []
  const work = (reports, request) =>
    execute(agent, [{ tool: 'slow_work', args: { reports } }], request)
  const results = await Promise.all([
    work(true, { onprogress: (it) => seen.push(it) }),
    work(true),
    work(false),
  ])
  expect(results.flat()).toMatchObject([
    { result: 'done' },
    { result: 'done' },
    { error: 'TIMEOUT' },
  ])
  expect(seen[1]).toEqual({ progress: 2, message: 'Working' })
})

test.each([
  [{ $ref: '#/$defs/missing' }, 1],
  [{ $ref: 'https://example.com/schema' }, 1],
  [{ type: 'int' }, 1],
  [{ type: 'string', pattern: '(?P<name>x)' }, 'x'],
  [{ enum: [] }, 1],
  [{ nullable: true }, 1],
  [{ id: 'value', type: 'number', minimum: 0, exclusiveMinimum: true }, 1],
  [{ type: 'array', prefixItems: [{ type: 'number' }], items: false }, [1]],
])(
  'the output schema %j, which breaks the 1.x client directly, does not here',
  async (value, given) => {
    const result = { content: [], structuredContent: { value: given } }
    const outputSchema = { type: 'object', properties: { value } }
    const tools = [
      { name: 'odd', inputSchema: { type: 'object' }, outputSchema, run: () => result },
    ]
    const name = `odd${++servers}`
    const server = await world.serve(name, { tools })
    onTestFinished(() => world.session.mustRequest('DELETE', `/api/servers/${name}`))
    async function use(url, tool) {
      const agent = await talkingClient(url, world.key, 'v1 2025-11-25')
      await agent.client.listTools()
      return agent.call(tool)
    }
    await expect(use(server.url, 'odd')).rejects.toThrow()
    expect(await use(`${world.workbench.url}/mcp?expose=${name}`, `${name}__odd`)).toEqual(result)
  },
)

test('a call with nothing to say is answered in plain JSON', async () => {
  const args = { result: { content: [] } }
  const params = { name: 'one__echo', arguments: args, _meta: { progressToken: 1 } }
  const { headers } = await world.post('/mcp?expose=one', rpc('tools/call', params))
  expect(headers.get('content-type')).toBe('application/json')
})

describe.each(BOTH)('for a %s client', (kind) => {
  test('that takes no questions, the tool fails and says why', async () => {
    const agent = await connect(kind, undefined, { elicit: undefined, sample: undefined })
    expect((await execute(agent, [{ tool: 'one__interview' }]))[0].error).toBe('UPSTREAM_ERROR')
  })

  test('an approval is spent once on a call that asks twice', async () => {
    const key = await world.workbench.createKey(OWNER, '--ask', 'write')
    const agent = await connect(kind, undefined, {}, key)
    const { approvalId } = jsonIn(await agent.call('one__interview'))
    await world.session.mustRequest('POST', `/api/approvals/${approvalId}`, { approve: true })
    expect(jsonIn(await agent.call('one__interview'))).toEqual({ run: 1, greeting: 'GREET ADA' })
    expect(jsonIn(await agent.call('one__interview')).error).toBe('APPROVAL_REQUIRED')
  })

  test('a call can be cancelled after its question', async () => {
    const agent = await connect(kind)
    const stop = new AbortController()
    one.seen.length = 0
    agent.call('one__hang', {}, { signal: stop.signal }).catch(() => {})
    await expect.poll(() => one.seen, { interval: 10 }).toEqual(['hanging'])
    stop.abort()
    await expect.poll(() => one.seen).toEqual(['hanging', 'cancelled'])
  })

  test('an exposed list that changes is announced', async () => {
    const agent = await connect(kind, undefined, {}, await world.workbench.createKey())
    const before = (await agent.client.listTools()).tools.length
    await agent.call('one__announce', { method: 'notifications/tools/list_changed' })
    expect(agent.heard).toMatchObject([{ method: 'notifications/tools/list_changed' }])
    expect((await agent.client.listTools()).tools).toHaveLength(before + 1)
  })

  test('structured output fits its schema, or is an error, when it is long or masked', async () => {
    const agent = await connect(kind)
    await agent.client.listTools()
    const give = (tool, value) =>
      agent.call(tool, { result: { content: [text(value)], structuredContent: { value } } })
    const long = await give('one__shaped', 'x'.repeat(50_000))
    expect([jsonIn(long).resultId, long.structuredContent.value.length]).toEqual([
      expect.any(String),
      50_000,
    ])
    expect((await give('one__shaped', SECRET)).structuredContent).toEqual({ value: '[redacted]' })
    expect((await give('one__strict', 'live-demo')).structuredContent).toEqual({
      value: 'live-demo',
    })
    const masked = await give('one__strict', SECRET)
    expect([masked.isError, masked.structuredContent, jsonIn(masked)]).toEqual([
      true,
      undefined,
      { value: '[redacted]' },
    ])
  })

  test('the stdio bridge carries questions and progress', async () => {
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: [BIN, 'stdio', '--url', `${world.workbench.url}/mcp?expose=one`],
      env: { WORKBENCH_API_KEY: world.key },
    })
    const agent = await connect(kind, '', { transport })
    expect(jsonIn(await agent.call('one__interview')).greeting).toBe('GREET ADA')
    const seen = []
    await agent.call(
      'one__count',
      { steps: 2, confirm: true },
      { onprogress: (it) => it.total && seen.push(it.progress) },
    )
    expect(seen).toEqual([1, 2])
  })
})

test('a client that listens hears of a change that no call of its own caused', async () => {
  const agents = await Promise.all(BOTH.map((kind) => connect(kind, '/mcp?expose=two')))
  await agents[1].client.listen({ toolsListChanged: true })
  await world.workbench.mustRun('server', 'effect', 'two', 'count', 'read')
  const heard = () => agents.map((agent) => agent.heard[0]?.method)
  await expect.poll(heard).toEqual(BOTH.map(() => 'notifications/tools/list_changed'))
})

describe('a resource', () => {
  test('is read and listed while another server hangs', async () => {
    const hung = await startService((_, response) => once(response, 'close'))
    onTestFinished(hung.close)
    await world.workbench.mustRun('server', 'add', 'hung', hung.url)
    onTestFinished(() => world.session.mustRequest('DELETE', '/api/servers/hung'))
    const { client } = await connect('v1 2025-11-25', '/mcp')
    expect((await client.readResource({ uri: 'two://own' })).contents).toHaveLength(1)
    const incomplete = async () => (await client.listResources())._meta?.['workbench/incomplete']
    await expect.poll(incomplete).toMatchObject([{ integration: 'hung' }])
    expect((await client.listResources()).resources).toHaveLength(4)
  })

  test('that a result links to is read from the server that gave the link', async () => {
    const agent = await connect(MODERN, '/mcp?expose=one,two')
    const linksOf = async (server, ...uris) =>
      (await agent.call(`${server}__echo`, { result: { content: uris.map(link) } })).content.map(
        (it) => it.uri,
      )
    const given = [
      ...(await linksOf('one', 'one://own', 'unlisted://a', 'page://3')),
      ...(await linksOf('two', 'one://own', 'unlisted://a')),
    ]
    expect(given.slice(0, 3)).toEqual(['one://own', 'unlisted://a', 'workbench://one/page://3'])
    const read = await Promise.all(given.map((uri) => agent.client.readResource({ uri })))
    expect(read.map(({ contents }) => contents[0].text)).toEqual([
      'one has one://own',
      'one has unlisted://a',
      'one has page://3',
      'two has one://own',
      'two has unlisted://a',
    ])
  })

  test('that no server or several offer is asked of none', async () => {
    const { client } = await connect(MODERN)
    one.seen.length = two.seen.length = 0
    await expect(client.readResource({ uri: 'file:///private' })).rejects.toThrow('No server')
    await expect(client.readResource({ uri: 'note://shared' })).rejects.toThrow(
      'workbench://two/note://shared',
    )
    expect([one.seen, two.seen]).toEqual([[], []])
    await expect(client.readResource({ uri: 'one://rows/gone' })).rejects.toMatchObject({
      code: -32050,
      data: { since: 1 },
    })
  })

  test('is under policy and on the record', async () => {
    const policy = { integrations: ['two'], tools: { two: { 'prompts/get': 'deny' } } }
    const { secret } = await world.session.mustRequest('POST', '/api/keys', {
      name: 'narrow',
      policy,
    })
    const { client } = await connect(MODERN, '/mcp', {}, secret)
    expect((await client.listResources()).resources.map(({ uri }) => uri)).toEqual([
      'note://shared',
      'two://own',
    ])
    expect((await client.listPrompts()).prompts).toEqual([])
    const refused = { data: { error: 'NOT_ALLOWED' } }
    await expect(client.readResource({ uri: 'workbench://one/one://own' })).rejects.toMatchObject(
      refused,
    )
    await expect(client.getPrompt({ name: 'two__greet' })).rejects.toMatchObject(refused)
    await client.readResource({ uri: 'note://shared' })
    const latest = async () =>
      (await world.session.mustRequest('GET', '/api/activity?integration=two')).entries
    await expect
      .poll(async () => (await latest()).slice(0, 2))
      .toMatchObject([
        { tool: 'resources/read', outcome: 'ok' },
        { tool: 'prompts/get', outcome: 'NOT_ALLOWED' },
      ])
  })

  test('and a prompt reach a client that has only tools', async () => {
    const agent = await connect(MODERN, '/mcp')
    const use = async (args) => jsonIn(await agent.call('read_resource', args))
    expect(await use({ integration: 'two' })).toMatchObject({
      resources: [{}, { uri: 'two://own' }],
      prompts: [{ name: 'two__greet' }],
    })
    expect((await use({ uri: 'two://own' })).contents[0].text).toBe('two has two://own')
    expect((await use({ prompt: 'one__greet', args: { who: 'Bo' } })).messages).toEqual([
      { role: 'user', ...text('one greets Bo') },
    ])
  })
})

describe('an address as people type it', () => {
  test.each(['/mcp/', '/mcp/?expose=one', '/mcp/one/', '/mcp/ONE'])(
    '%s works, and has OAuth metadata',
    async (path) => {
      const { client } = await connect('v1 2025-11-25', path)
      expect((await client.listTools()).tools.length).toBeGreaterThan(0)
      const { headers } = await world.post(path, rpc('ping'), { key: undefined })
      const [, metadata] = /resource_metadata="(.+)"/.exec(headers.get('www-authenticate'))
      expect((await (await fetch(metadata)).json()).resource).toBe(world.workbench.url + path)
    },
  )

  test.each([
    ['/', '/mcp'],
    ['/sse', '/mcp'],
    ['/MCP', '/mcp'],
    ['/api/mcp', '/mcp'],
    ['/mcp/sse', '/mcp'],
    ['/mcp/One/sse', '/mcp/one'],
    ['/mcp/one/mcp/', '/mcp/one'],
  ])('%s says to use %s', async (path, right) => {
    const listening = { key: world.key, headers: { accept: 'text/event-stream' } }
    for (const reply of [
      await world.post(path, rpc('ping')),
      await world.workbench.request('GET', path, listening),
    ]) {
      expect([reply.status, reply.body.error.message]).toEqual([
        404,
        expect.stringContaining(`${world.workbench.url}${right},`),
      ])
    }
  })
})
