// An MCP server that speaks only 2026-07-28. Run as a program, it speaks stdio.
import { fileURLToPath } from 'node:url'
import { McpServer } from '@modelcontextprotocol/server'
import { InMemoryTaskStore, TasksExtension } from '@modelcontextprotocol/server/ext/tasks'
import { serveStdio } from '@modelcontextprotocol/server/stdio'

const said = (text) => ({ content: [{ type: 'text', text }] })
const NAME = {
  method: 'elicitation/create',
  params: {
    message: 'Name?',
    requestedSchema: { type: 'object', properties: { name: { type: 'string' } } },
  },
}
const store = new InMemoryTaskStore()

/** `ready` is awaited by `ask` and `wait`, so that a test can choose which call ends first. */
export function createModernPeer({ seen = [], ready } = {}) {
  const tasks = new TasksExtension(store, { defaultPollIntervalMs: 100 })
  const info = { name: 'modern', version: '1', title: process.env.WHO?.toUpperCase() }
  const { server } = new McpServer(info, { capabilities: { logging: {} }, extensions: [tasks] })
  server.registerCapabilities({ tools: {}, prompts: {}, resources: { subscribe: true } })
  const asking = { resultType: 'input_required', inputRequests: { who: NAME } }

  const tools = {
    async ask(_, { mcpReq }) {
      await ready?.('ask')
      return mcpReq.inputResponses ? said(mcpReq.inputResponses.who.content.name) : asking
    },
    wait: () => ready('wait').then(() => said('waited')),
    async announce({ uri }, { mcpReq }) {
      await mcpReq.log('error', 'Oh dear')
      if (uri) await server.sendResourceUpdated({ uri })
      return said('announced')
    },
    async task({ hangs, error }, context) {
      const created = await tasks.create(context)
      const task = store.handle(created.taskId)
      task.signal.addEventListener('abort', () => seen.push('cancelled'))
      const work = async () => {
        const { who } = await task.requireInput({ who: NAME })
        if (hangs) return seen.push('hanging')
        await (error ? task.fail(error) : task.complete(said(who.content.name)))
      }
      work().catch(() => {})
      return created
    },
  }

  const handlers = {
    'tools/list': () => ({
      tools: Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' } })),
    }),
    'tools/call': ({ params }, context) => tools[params.name](params.arguments ?? {}, context),
    'prompts/list': () => ({ prompts: [{ name: 'greet' }] }),
    'prompts/get'(_, { mcpReq }) {
      const text = mcpReq.inputResponses?.who.content.name
      return text ? { messages: [{ role: 'user', content: { type: 'text', text } }] } : asking
    },
    'resources/list': () => ({ resources: [{ name: 'note', uri: 'note://1' }] }),
  }
  for (const [method, handle] of Object.entries(handlers)) server.setRequestHandler(method, handle)
  return server
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  serveStdio(() => createModernPeer(), { legacy: 'reject' })
}
