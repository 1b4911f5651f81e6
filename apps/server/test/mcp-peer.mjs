// An MCP server with all that the protocol has. Run as a program, it speaks stdio.
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { ProtocolError, Server } from '@modelcontextprotocol/server'
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio'

export const AUDIO = { type: 'audio', mimeType: 'audio/wav', data: 'UklGRg==' }
const OBJECT = { type: 'object' }
const shaped = (value) => ({ type: 'object', properties: { value }, required: ['value'] })
const said = (value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] })
const form = (message) => ({
  message,
  requestedSchema: { type: 'object', properties: { name: { type: 'string' } } },
})

export function createPeer(name, seen = []) {
  const capabilities = {
    tools: { listChanged: true },
    resources: { subscribe: true },
    prompts: {},
    completions: {},
    logging: {},
  }
  const server = new Server({ name, version: '9.9' }, { capabilities, instructions: 'Be kind.' })
  let runs = 0
  const elicit = (mcpReq, params) => mcpReq.send({ method: 'elicitation/create', params })

  const tools = {
    echo: { annotations: { readOnlyHint: true }, run: ({ result }) => result },
    shaped: {
      title: 'Shaped',
      outputSchema: shaped({ type: 'string' }),
      run: ({ result }) => result,
    },
    strict: {
      outputSchema: shaped({ type: 'string', pattern: '^live-' }),
      run: ({ result }) => result,
    },
    async count({ steps, ms = 0, confirm }, mcpReq) {
      const { notify, _meta } = mcpReq
      const { progressToken } = _meta
      for (let progress = 1; progress <= steps; progress++) {
        await notify({
          method: 'notifications/progress',
          params: { progressToken, progress, total: steps },
        })
        await sleep(ms)
      }
      // The official clients drop progress that they read together with the result.
      if (confirm) await elicit(mcpReq, form('Done?'))
      return said('counted')
    },
    async interview({ topic = 'Name?' }, mcpReq) {
      const run = ++runs
      const { content } = await elicit(mcpReq, form(topic))
      const messages = [{ role: 'user', content: { type: 'text', text: `Greet ${content.name}` } }]
      const params = { messages, maxTokens: 10 }
      const sampled = await mcpReq.send({ method: 'sampling/createMessage', params })
      return said({ run, greeting: sampled.content.text })
    },
    async hang(_, mcpReq) {
      await elicit(mcpReq, form('Go on?'))
      seen.push('hanging')
      await new Promise((resolve) => mcpReq.signal.addEventListener('abort', resolve))
      seen.push('cancelled')
    },
    async announce({ method, params }, { notify }) {
      if (method.includes('tools')) tools[`added${Object.keys(tools).length}`] = () => said('new')
      await notify({ method, params })
      return said('announced')
    },
  }

  const handlers = {
    'tools/list': () => ({
      tools: Object.entries(tools).map(([name, { run, ...rest }]) => ({
        name,
        inputSchema: OBJECT,
        ...rest,
      })),
    }),
    'tools/call': ({ name, arguments: args = {} }, mcpReq) =>
      (tools[name].run ?? tools[name])(args, mcpReq),
    'resources/list': () => ({
      resources: [
        { name: 'shared', uri: 'note://shared' },
        { name: 'own', uri: `${name}://own` },
      ],
    }),
    'resources/templates/list': () => ({
      resourceTemplates: [
        { name: 'page', uriTemplate: 'page://{id}' },
        { name: 'row', uriTemplate: `${name}://rows/{id}` },
      ],
    }),
    'resources/read'({ uri }) {
      seen.push(uri)
      if (uri.endsWith('gone')) throw new ProtocolError(-32050, 'It has gone.', { since: 1 })
      return { contents: [{ uri, text: `${name} has ${uri}` }] }
    },
    'resources/subscribe': () => ({}),
    'prompts/list': () => ({ prompts: [{ name: 'greet', arguments: [{ name: 'who' }] }] }),
    'prompts/get': ({ arguments: args }) => ({
      messages: [{ role: 'user', content: { type: 'text', text: `${name} greets ${args.who}` } }],
    }),
    'completion/complete': ({ ref, argument }) => ({
      completion: { values: [`${name} ${ref.name ?? ref.uri} ${argument.value}`] },
    }),
  }
  for (const [method, handle] of Object.entries(handlers)) {
    server.setRequestHandler(method, ({ params }, { mcpReq }) => handle(params, mcpReq))
  }
  return server
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await createPeer('local').connect(new StdioServerTransport())
}
