import { randomUUID } from 'node:crypto'
import { dirname } from 'node:path'
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { freePort } from '@workbench/fixtures/http'
import { connectClient } from '@workbench/fixtures/mcp-clients'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { programOf } from '../src/peers.ts'
import { answers, createSandbox } from '../src/sandbox.ts'

const [NODE, SERVER] = [programOf('node'), programOf('mcp-server-everything')]
// The server listens on every interface, and has no setting for that.
const ON_LOOPBACK = `data:text/javascript,${encodeURIComponent(`
  import { Server } from 'node:net'
  const { listen } = Server.prototype
  Server.prototype.listen = function (port, done) { return listen.call(this, port, '127.0.0.1', done) }`)}`
const HANDLERS = {
  elicit: ({ mode, requestedSchema }) =>
    mode === 'url'
      ? { action: 'accept' }
      : {
          action: 'accept',
          content: requestedSchema.properties.name ? { name: 'Ada' } : { interpretation: 'snake' },
        },
  sample: ({ messages }) => ({ role: 'assistant', model: 'test', content: messages[0].content }),
}
const TASK = ['simulate-research-query', { topic: 'python', ambiguous: true }]
const CALLS = [
  ['echo', { message: 'Tromsø' }],
  ['get-sum', { a: 1, b: 2.5 }],
  ['get-tiny-image'],
  ['get-annotated-message', { messageType: 'error', includeImage: true }],
  ['get-structured-content', { location: 'Chicago' }],
  ['get-resource-links', { count: 2 }],
  ['get-resource-reference', { resourceType: 'Text', resourceId: 2 }],
  ['trigger-elicitation-request'],
  ['trigger-url-elicitation', { url: 'https://example.com/pay', elicitationId: 'pay' }],
  ['trigger-sampling-request', { prompt: 'Say hello', maxTokens: 10 }],
]

/** What differs in each run, and what a protocol version adds to every result. */
const steady = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, it) =>
      ['_meta', '$schema', 'ttlMs', 'cacheScope', 'execution'].includes(key) ? undefined : it,
    )
      .replace(/\d+:\d\d:\d\d\s[AP]M/g, 'now')
      .replace(/[\w-]{36}\.gz/g, 'file.gz')
      .replaceAll('everything__', '')
      .replaceAll('everything asks: ', ''),
  )

/** All that a client learns from one server, whose tools and prompts have `prefix` in their names. */
async function transcriptOf(agent, prefix = '') {
  const { client } = agent
  const seen = {}
  const tools = (await client.listTools()).tools.filter(({ name }) => name.startsWith(prefix))
  seen.tools = tools.map(({ name, title, description, inputSchema, outputSchema }) => ({
    name,
    title,
    description,
    outputSchema,
    args: Object.keys(inputSchema.properties ?? {}),
  }))
  seen.resources = await client.listResources()
  seen.templates = await client.listResourceTemplates()
  seen.prompts = await client.listPrompts()
  for (const [name, args] of CALLS) seen[name] = await agent.call(prefix + name, args)
  // The server keeps one such file of each name for all of its sessions.
  const file = { name: `${randomUUID()}.gz`, data: 'data:text/plain,abc' }
  seen.zipped = await agent.call(`${prefix}gzip-file-as-resource`, file)

  const steps = []
  const onprogress = ({ progress, total }) => steps.push([progress, total])
  seen.slow = await agent.call(
    `${prefix}trigger-long-running-operation`,
    { duration: 1.5, steps: 3 },
    { onprogress },
  )
  // The last step's notification races the reply.
  seen.steps = steps.slice(0, 2)

  const links = [seen['get-resource-links'].content.at(-1), seen.zipped.content[0]]
  seen.read = []
  for (const { uri } of [seen.resources.resources[0], ...links])
    seen.read.push(await client.readResource({ uri }))
  seen.prompt = await client.getPrompt({
    name: `${prefix}resource-prompt`,
    arguments: { resourceType: 'Text', resourceId: '1' },
  })
  const ofPrompt = { type: 'ref/prompt', name: `${prefix}completable-prompt` }
  const ofTemplate = { type: 'ref/resource', uri: seen.templates.resourceTemplates[0].uriTemplate }
  seen.completions = [
    await client.complete({
      ref: ofPrompt,
      argument: { name: 'name', value: '' },
      context: { arguments: { department: 'Sales' } },
    }),
    await client.complete({ ref: ofTemplate, argument: { name: 'resourceId', value: '3' } }),
  ]

  const [name, args] = TASK
  const isTask = tools.find((it) => it.name === prefix + name).execution?.taskSupport === 'required'
  if (!isTask) seen.task = await agent.call(prefix + name, args)
  else {
    for await (const message of client.experimental.tasks.callToolStream({
      name,
      arguments: args,
    })) {
      seen.task = message.result ?? message.error
    }
  }
  // Only the versions before 2026-07-28 give a URL an id.
  seen.asked = agent.asked.map(({ elicitationId, ...question }) => question)
  await agent.close()
  return steady(seen)
}

describe.each(['stdio', 'sse', 'streamableHttp'])('server-everything over %s', (transport) => {
  let sandbox, workbench, direct
  beforeAll(async () => {
    ;[sandbox, workbench] = await Promise.all([createSandbox(), startWorkbench()])
    const add = (...args) => workbench.mustRun('server', 'add', 'everything', ...args)
    let url = ''
    let own
    if (transport === 'stdio') {
      await add('--mount', dirname(dirname(SERVER)), '--', NODE, SERVER)
      own = new StdioClientTransport({
        command: NODE,
        args: [SERVER],
        env: sandbox.env,
        stderr: 'ignore',
      })
    } else {
      const PORT = String(await freePort())
      const server = sandbox.start(NODE, ['--import', ON_LOOPBACK, SERVER, transport], {
        env: { PORT },
      })
      await server.until(() => answers(`http://127.0.0.1:${PORT}/`))
      url = `http://127.0.0.1:${PORT}/${transport === 'sse' ? 'sse' : 'mcp'}`
      await add(url)
      if (transport === 'sse') own = new SSEClientTransport(new URL(url))
    }
    direct = await transcriptOf(
      await connectClient(url, '', 'v1 2025-11-25', { ...HANDLERS, transport: own }),
    )
  })
  afterAll(() => Promise.all([workbench?.close(), sandbox?.close()]))

  test('answers a direct client in full', () => {
    expect(Object.entries(direct).filter(([, result]) => result.isError)).toEqual([])
    expect(direct.steps).toEqual([
      [1, 3],
      [2, 3],
    ])
    expect(direct.task.content[0].text).toContain('python (snake)')
    expect(direct.asked).toHaveLength(4)
  })

  const DOORS = ['v1 2025-06-18', 'v1 2025-11-25', 'v2 2026-07-28'].flatMap((kind) => [
    [kind, '/mcp?expose=everything', 'everything__'],
    // The piping relay does not translate, and this server does not speak 2026-07-28.
    ...(transport === 'streamableHttp' && kind.includes('2026')
      ? []
      : [[kind, '/mcp/everything', '']]),
  ])
  test.concurrent.each(DOORS)(
    'gives a %s client the same through %s',
    async (kind, path, prefix) => {
      const agent = await connectClient(
        workbench.url + path,
        await workbench.createKey(),
        kind,
        HANDLERS,
      )
      expect(await transcriptOf(agent, prefix)).toEqual(direct)
    },
  )
})
