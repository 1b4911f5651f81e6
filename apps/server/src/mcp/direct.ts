import type { IncomingHttpHeaders } from 'node:http'
import { readPlainCall } from './plain-call.ts'
import { type McpClient, type McpTools, SERVER_INFO } from './tools.ts'

const MODERN_FIELDS = {
  resultType: 'complete',
  _meta: { 'io.modelcontextprotocol/serverInfo': SERVER_INFO },
}

/**
 * Gives the JSON that the SDK would send for an ordinary `tools/call`, without the server and
 * transport that it builds for each request. It gives nothing for any other request.
 */
export function createDirectHandler(tools: McpTools) {
  return async (
    client: McpClient,
    headers: IncomingHttpHeaders,
    body: unknown,
    signal: AbortSignal,
  ): Promise<string | undefined> => {
    const call = readPlainCall(headers, body)
    const run = call && !tools.streams(call.name) && tools.find(client, call.name)
    if (!run) return undefined

    const answer = await run({ caller: client.caller, signal }, call.args)
    const result = call.modern ? Object.assign({}, answer, MODERN_FIELDS) : answer
    return JSON.stringify({ result, jsonrpc: '2.0', id: call.id })
  }
}
