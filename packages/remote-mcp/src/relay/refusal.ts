import type { ServerResponse } from 'node:http'
import {
  CodedError,
  type ErrorCode,
  isCodedError,
  isRecord,
  stringifyJson,
} from '@workbench/common'
import { itemsOf } from './messages.ts'

/** Clients act on these by their status, as when a 404 makes them open a new session. */
const TRANSPORT_STATUS: Record<string, number> = {
  INVALID_REQUEST: 400,
  HEADER_MISMATCH: 400,
  SESSION_NOT_FOUND: 404,
  INTEGRATION_NOT_FOUND: 404,
}
const RPC_CODE: Record<string, number> = { INVALID_REQUEST: -32600, HEADER_MISMATCH: -32020 }
// Never 401, which would make the agent start a sign-in of its own.
const FORBIDDEN =
  /^(NOT_ALLOWED|APPROVAL_REQUIRED|NOT_SIGNED_IN|KEY_REFUSED|EXPIRED|INSUFFICIENT_SCOPE|NO_REGISTRATION|CLIENT_REFUSED)$/

/** Answers each request in `body`. Clients show a request's error whole only if it comes with 200. */
export function refuse(outgoing: ServerResponse, body: unknown, failure: CodedError): void {
  const { code, message, details } = explained(failure)
  const error = { code: RPC_CODE[code] ?? -32000, message, data: { ...details, error: code } }
  const replyTo = (id: unknown) => ({ jsonrpc: '2.0', id, error })
  const ids = itemsOf(body).flatMap((item) =>
    isRecord(item) && 'method' in item && 'id' in item ? [item.id] : [],
  )
  const hasRequests = ids.length > 0
  const statusAlone = FORBIDDEN.test(code) ? 403 : 502
  const status = TRANSPORT_STATUS[code] ?? (hasRequests ? 200 : statusAlone)
  const answer = hasRequests && Array.isArray(body) ? ids.map(replyTo) : replyTo(ids[0] ?? null)
  outgoing.writeHead(status, { 'content-type': 'application/json' }).end(stringifyJson(answer))
}

/** A relayed NOT_CONNECTED goes by its reason, or by the reason that there can be no link. */
export function explained(error: CodedError): CodedError {
  if (error.code !== 'NOT_CONNECTED') return error
  if (isCodedError(error.cause)) return error.cause
  const { reason = error.code, ...details } = error.details
  return new CodedError(reason as ErrorCode, error.message, { details })
}
