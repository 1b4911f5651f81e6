import { isCodedError, type Logger } from '@workbench/common'
import type { Failure } from '@workbench/core'
import type { Context, ErrorHandler } from 'hono'
import { routePath } from 'hono/route'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import { agentsStatuses } from '../agents/statuses.ts'
import { browserStatuses } from '../browser/statuses.ts'
import { cookieStatuses } from '../cookie/statuses.ts'
import { jotsStatuses } from '../jots/statuses.ts'
import { oauthStatuses } from '../oauth/statuses.ts'
import { peopleStatuses } from '../people/statuses.ts'
import { remoteStatuses } from '../remote/statuses.ts'
import { exactJson } from './json.ts'

export type Statuses = Record<string, ContentfulStatusCode>

const STATUS: Statuses = {
  ...peopleStatuses,
  ...agentsStatuses,
  ...oauthStatuses,
  ...jotsStatuses,
  ...remoteStatuses,
  ...browserStatuses,
  ...cookieStatuses,
  CONNECT_MISMATCH: 403,
  CONNECT_EXPIRED: 410,
  UNAUTHORIZED: 401,
  NOT_ALLOWED: 403,
  APPROVAL_REQUIRED: 403,
  HOST_NOT_ALLOWED: 403,
  FOREIGN_HOST: 403,
  FOREIGN_ORIGIN: 403,
  METHOD_NOT_ALLOWED: 405,
  NOT_CONNECTED: 409,
  USER_EXISTS: 409,
  BODY_TOO_LARGE: 413,
  RATE_LIMITED: 429,
  WRONG_AUTH_TYPE: 400,
  CANCELLED: 400,
  UPSTREAM_ERROR: 502,
  UPSTREAM_UNREACHABLE: 502,
  NOT_READY: 503,
  STORE_BUSY: 503,
  TIMEOUT: 504,
}

function statusOf(code: string): ContentfulStatusCode {
  const listed = STATUS[code]
  if (listed) return listed
  if (code.startsWith('INVALID_')) return 400
  return code.endsWith('NOT_FOUND') ? 404 : 500
}

export interface ErrorBody extends Pick<Failure, 'message'> {
  error: string
  [detail: string]: unknown
}

/** Sends a failure with the status that fits its code. MCP clients get JSON-RPC, and Git text. */
export function sendError(c: Context, body: ErrorBody) {
  const status = statusOf(body.error)
  if (typeof body.retryAfterSec === 'number') c.header('retry-after', String(body.retryAfterSec))
  if (c.req.path.startsWith('/git/')) return c.text(`${body.error}: ${body.message}\n`, status)
  if (!/^\/mcp(\/|$)/.test(c.req.path)) return exactJson(c, body, status)

  const { message, ...data } = body
  const code = body.error === 'INVALID_JSON' ? -32700 : -32000
  return c.json({ jsonrpc: '2.0', id: null, error: { code, message, data } }, status)
}

export const errorHandler =
  (log: Logger, redact: (text: string) => string): ErrorHandler =>
  (error, c) => {
    if (isCodedError(error) && statusOf(error.code) !== 500) {
      return sendError(c, { ...error.details, error: error.code, message: error.message })
    }
    // The route's pattern is logged, since a path or a query may hold a token.
    const stack = redact(error.stack ?? error.message)
    log.error({ method: c.req.method, route: routePath(c), stack }, 'A request failed')
    return sendError(c, {
      error: 'INTERNAL_ERROR',
      message: "workbench could not finish the request. Try again; the server's log has the cause.",
    })
  }
