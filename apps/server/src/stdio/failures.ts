import { type JSONRPCErrorResponse, SdkError, SdkHttpError } from '@modelcontextprotocol/client'
import { codeOf, isCodedError, isRecord, messageOf } from '@workbench/common'

export type RpcError = JSONRPCErrorResponse['error']

/** With these, nothing was sent. */
const NOT_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|.*CONNECT_TIMEOUT)$/

const failure = (error: string, message: string): RpcError => ({
  code: -32000,
  message,
  data: { error },
})

export const statusOf = (error: unknown) =>
  error instanceof SdkHttpError ? error.status : undefined

/**
 * What the client is told when a request to `url` throws: workbench's own error, or else UNREACHABLE
 * (nothing was sent), UNAUTHORIZED (the key was refused) or UNANSWERED (the call may have run).
 */
export function explain(error: unknown, url: URL): RpcError {
  if (error instanceof SdkHttpError) return explainRefusal(error, url)
  const reason = reasonOf(error)
  if (!NOT_CONNECTED.test(reason)) return failure('UNANSWERED', unanswered(url, reason))
  return failure(
    'UNREACHABLE',
    `workbench cannot be reached at ${url.origin} (${reason}). Start it with "workbench serve", or give its address in --url.`,
  )
}

const unanswered = (url: URL, reason: string) =>
  `No whole answer came from ${url.origin} (${reason}). Check that workbench runs there, and whether the call took effect before you repeat it.`

function explainRefusal({ status, data }: SdkHttpError, url: URL): RpcError {
  if (status === 401) {
    return failure(
      'UNAUTHORIZED',
      `workbench at ${url.origin} refuses the key: it is unknown or revoked, or its user must sign in to the portal again. Put a good one in WORKBENCH_API_KEY, from "workbench key create <email>".`,
    )
  }
  return (
    rpcErrorIn(data.text) ??
    failure(
      'UNANSWERED',
      `${url.origin}${url.pathname} answered HTTP ${status}, which is no MCP reply. Check that workbench runs there, and that the path is /mcp or /mcp/<name>.`,
    )
  )
}

/** workbench sends many refusals with no id. The error is taken out, to be sent under the request's id. */
function rpcErrorIn(body: unknown): RpcError | undefined {
  try {
    const { error } = JSON.parse(String(body))
    return Number.isInteger(error.code) && typeof error.message === 'string' ? error : undefined
  } catch {
    return undefined
  }
}

/** The system's code, wherever the `fetch` in use has put it, or else a message. */
function reasonOf(error: unknown): string {
  if (error instanceof SdkError) return error.message
  if (isCodedError(error)) return String(error.details.cause ?? error.message)
  if (isRecord(error) && error.cause) return reasonOf(error.cause)
  return codeOf(error) ?? messageOf(error)
}
