import type { McpGreeting, McpNotification, Offers, Progress } from '@workbench/core'
import type { Fields, MetaCall } from '@workbench/gateway'

export const MODERN = '2026-07-28'
export const LATEST_LEGACY = '2025-11-25'
/** The versions that begin with `initialize`. Versions are dates, so they compare as text. */
export const LEGACY = [LATEST_LEGACY, '2025-06-18', '2025-03-26', '2024-11-05', '2024-10-07']
/** The prefix of the keys that MCP keeps for itself in `_meta`. */
export const MCP = 'io.modelcontextprotocol/'

export const INVALID_REQUEST = -32600
export const METHOD_NOT_FOUND = -32601
export const INVALID_PARAMS = -32602
export const INTERNAL_ERROR = -32603

export type RpcId = string | number

export interface RpcError {
  code: number
  message: string
  data?: unknown
}

export type RpcOutcome = { result: Fields } | { error: RpcError }

/** A request, a notification, or a client's answer to a question. */
export interface RpcMessage {
  id?: RpcId
  method?: string
  params?: Fields & { _meta?: Fields }
  result?: Fields
  error?: RpcError
}

export interface RpcRequest extends RpcMessage {
  id: RpcId
  method: string
}

/** What is known of a client without keeping anything for it. */
export interface Client {
  version: string
  offers?: Offers
}

/** What a running request has for its client. One with no field only shows that it is alive. */
export interface CallEvent {
  progress?: Progress
  notification?: McpNotification
  outcome?: RpcOutcome
}

/** What one address serves, in no particular protocol version. It rejects with a `CodedError`. */
export interface Endpoint {
  /** Its calls have no time limit, so one may be silent for longer than a client waits for headers. */
  isUntimed?: boolean
  greeting(call: MetaCall): Promise<McpGreeting>
  /** As far as it is known without asking. */
  serverInfo(): Fields | undefined
  request(method: string, params: Fields, call: MetaCall): Promise<Fields>
  /** Gives announcements to the call's line, from when it calls `opened` until the call ends. */
  listen?(call: MetaCall, opened: () => void): Promise<void>
}
