import { codeOf, type ErrorCode, isCodedError, type Logger } from '@workbench/common'
import type { Context, ErrorHandler } from 'hono'
import { routePath } from 'hono/route'
import { statusOf } from './error-codes.ts'
import { exactJson } from './json.ts'

export interface ErrorBody {
  error: ErrorCode
  message: string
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
    // Node throws this to a route whose client went away in the middle of a body.
    if (codeOf(error) === 'ECONNRESET' && c.req.raw.signal.aborted) {
      return sendError(c, { error: 'CANCELLED', message: 'The caller hung up.' })
    }
    // The route's pattern is logged, since a path or a query may hold a token.
    const stack = redact(error.stack ?? error.message)
    log.error({ method: c.req.method, route: routePath(c), stack }, 'A request failed')
    return sendError(c, {
      error: 'INTERNAL_ERROR',
      message: "workbench could not finish the request. Try again; the server's log has the cause.",
    })
  }
