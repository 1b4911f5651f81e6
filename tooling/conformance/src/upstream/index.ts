import {
  createMcpHandler,
  hostHeaderValidationResponse,
  isLegacyRequest,
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  McpServer,
  originValidationResponse,
  type WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server'
import { legacyHandler, serveFetch } from '@workbench/fixtures/mcp-serve'
import { addAskingTools, rounds } from './asking-tools.ts'
import { addPrompts, addResources } from './library.ts'
import { addPlainTools } from './tools.ts'

/** A server on the official SDK, with the tools, prompts and resources that the suite expects. */
export async function startUpstream() {
  function factory(): McpServer {
    const server = new McpServer(
      { name: 'conformance-upstream', version: '1.0.0' },
      {
        capabilities: { logging: {}, resources: { subscribe: true } },
        requestState: { verify: rounds.verify },
      },
    )
    addPlainTools(server, modern.notify)
    addAskingTools(server)
    addResources(server)
    addPrompts(server)
    return server
  }
  const modern = createMcpHandler(factory, { legacy: 'reject' })
  const sessions = new Map<string, WebStandardStreamableHTTPServerTransport>()
  const legacy = legacyHandler(factory, sessions)

  const { origin, close } = await serveFetch(async (request) => {
    const refusal =
      hostHeaderValidationResponse(request, localhostAllowedHostnames()) ??
      originValidationResponse(request, localhostAllowedOrigins())
    if (refusal) return refusal
    return (await isLegacyRequest(request)) ? legacy(request) : modern.fetch(request)
  })
  // A session that waits for an answer holds a timer, which would keep the process alive.
  const closeAll = () => Promise.all([modern, ...sessions.values()].map((it) => it.close()))
  return { url: `${origin}/mcp`, close: () => closeAll().then(close) }
}
