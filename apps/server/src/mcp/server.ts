import {
  type ListToolsResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from '@modelcontextprotocol/server'
import { codeOf, markNumbers, messageOf, stringifyJson } from '@workbench/common'
import { type McpClient, type McpTools, SERVER_INFO } from './tools.ts'

const OPTIONS = {
  capabilities: { tools: {} },
  instructions:
    "workbench acts in the user's accounts on other services. Find a tool with search_tools, then run it with execute_tools. Never ask the user for a password, key or token.",
}

/** The SDK server for one request. */
export function createServer(tools: McpTools, client: McpClient, signal: AbortSignal) {
  const server = new Server(SERVER_INFO, OPTIONS)

  // The SDK writes the JSON, so a schema's long numbers are marked here and restored in its reply.
  server.setRequestHandler('tools/list', async ({ params }) => {
    const page = await tools.list(client, params?.cursor).catch((error) => {
      if (codeOf(error) !== 'INVALID_REQUEST') throw error
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, messageOf(error))
    })
    return JSON.parse(markNumbers(stringifyJson(page))) as ListToolsResult
  })

  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const { name, arguments: args } = params
    const progressToken = params._meta?.progressToken
    let step = 0
    const progress = (message: string) => {
      if (progressToken === undefined) return
      const params = { progressToken, progress: ++step, message }
      // It fails only when the client has gone, which `signal` reports.
      mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {})
    }

    const run = tools.find(client, name)
    if (run) return run({ caller: client.caller, signal, progress }, args)
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `Unknown tool ${JSON.stringify(name.slice(0, 100))}. An integration's tools run through execute_tools.`,
    )
  })
  return server
}
