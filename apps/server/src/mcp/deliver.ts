import { isCodedError, type Logger } from '@workbench/common'
import type { McpNotification } from '@workbench/core'
import {
  type CallEvent,
  INTERNAL_ERROR,
  INVALID_PARAMS,
  MCP,
  METHOD_NOT_FOUND,
  MODERN,
  type RpcError,
  type RpcRequest,
} from './protocol.ts'
import { type Reply, SILENT_MS } from './reply.ts'
import { inVersion } from './versions.ts'

const LEVELS = ['debug', 'info', 'notice', 'warning', 'error', 'critical', 'alert', 'emergency']
const MISSING_CAPABILITY = -32021
const RESOURCE_NOT_FOUND = -32002

export type Deliver = (event: CallEvent) => void

/** Writes a request's events to its reply, as far as the client asked for them. */
export function deliverTo(reply: Reply, request: RpcRequest, version: string): Deliver {
  const { id, method, params } = request
  const startedAt = performance.now()
  const isModern = version === MODERN

  return ({ progress, notification, outcome }) => {
    const progressToken = params?._meta?.progressToken
    if (outcome && 'result' in outcome) {
      reply.answer({ result: inVersion(version, method, outcome.result), jsonrpc: '2.0', id })
    } else if (outcome) {
      const error = isModern ? toModern(outcome.error) : outcome.error
      reply.answer({ jsonrpc: '2.0', id, error }, isModern ? statusOf(error) : 200)
    } else if (notification) {
      if (!isModern || wasAskedFor(notification, request)) reply.send(notification)
    } else if (progress && progressToken !== undefined) {
      reply.send({ method: 'notifications/progress', params: { progressToken, ...progress } })
    } else if (performance.now() - startedAt > SILENT_MS) reply.stream()
  }
}

/** A 2026-07-28 client names a log level in each request, and listens for the rest elsewhere. */
function wasAskedFor({ method, params }: McpNotification, request: RpcRequest): boolean {
  if (method !== 'notifications/message') return method === 'notifications/tools/list_changed'
  const least = LEVELS.indexOf(String(request.params?._meta?.[`${MCP}logLevel`]))
  return least >= 0 && LEVELS.indexOf(String(params?.level)) >= least
}

const toModern = (error: RpcError) =>
  error.code === RESOURCE_NOT_FOUND ? { ...error, code: INVALID_PARAMS } : error

const statusOf = ({ code }: RpcError) =>
  code === METHOD_NOT_FOUND ? 404 : code === MISSING_CAPABILITY ? 400 : 200

/** An MCP server's own error stays as it is. Ours carry their stable code in `data.error`. */
export function rpcErrorOf(thrown: unknown, log: Logger): RpcError {
  if (!isCodedError(thrown)) {
    log.error({ stack: thrown instanceof Error ? thrown.stack : thrown }, 'An MCP request failed')
    const message = "workbench could not finish the request. The server's log has the cause."
    return { code: INTERNAL_ERROR, message }
  }
  const { code, message, details } = thrown
  if (typeof details.rpcCode === 'number') {
    const said = String(details.rpcMessage ?? message)
    return { code: details.rpcCode, message: said, data: details.rpcData }
  }
  const isInvalid = code === 'INVALID_ARGS' || code === 'INVALID_REQUEST'
  return { code: isInvalid ? INVALID_PARAMS : -32000, message, data: { ...details, error: code } }
}
