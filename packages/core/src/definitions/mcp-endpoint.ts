import type { McpNotification } from '../call/agent-line.ts'
import type { Call } from '../call/call.ts'
import type { Viewer } from '../connection.ts'
import type { Problem } from '../health.ts'

type Fields = Record<string, unknown>

/** What a server says of itself when a session opens. */
export interface McpGreeting {
  serverInfo?: Fields
  capabilities: Fields
  instructions?: string
}

/** What a server lists beside its tools, each item as the server gave it. */
export interface McpOffer {
  prompts: Fields[]
  resources: Fields[]
  resourceTemplates: Fields[]
  /** Why items may be missing, and what to do. */
  incomplete?: Problem
}

/** The protocol itself, for an integration that is an MCP server. Each call uses its agent's session. */
export interface McpEndpoint {
  /** As last listed. Like `tools`, it waits only briefly, and wakes no server that has been listed. */
  offer(viewer: Viewer): Promise<McpOffer>
  greeting(call: Call): Promise<McpGreeting>
  /**
   * Sends one request, and gives the server's result as it is. The server's progress and questions
   * go to `call`. Its JSON-RPC error rejects as UPSTREAM_ERROR, with `rpcCode`, `rpcMessage` and
   * `rpcData` in the details.
   */
  request(method: string, params: Fields | undefined, call: Call): Promise<Fields>
  /** Passes on what the server announces, such as logs and changes, until the call ends. */
  listen(call: Call, hear: (notification: McpNotification) => void): Promise<void>
}
