// Servers say in many ways that they do not know a session, and most of those can also be about the
// request alone. So after such a failure the session is tested with a request that changes nothing.
import type { Client } from '@modelcontextprotocol/client'
import { type CodedError, isRecord, tryParseJson } from '@workbench/common'
import { clientFailure } from '@workbench/mcp-client'
import { z } from 'zod'
import { NO_ANSWER } from './http-transport.ts'
import type { Wire } from './wire.ts'

const CHECK_TIMEOUT_MS = 3000
const ABOUT_SESSION = /session|initiali[sz]|protocol.version/i

interface Refusal {
  /** `broken` is a reply that was cut off or a 5xx, after which the request may have run. */
  kind: 'http' | 'rpc' | 'broken'
  status?: number
  said: string
}

/** Whether the server no longer knows the session in which a request has failed. */
export async function checkSession(wire: Wire, client: Client, thrown: unknown) {
  const first = refusalIn(thrown)
  if (!first || (first.kind === 'rpc' && !ABOUT_SESSION.test(first.said))) return {}

  const method = client.getProtocolEra() === 'modern' ? 'server/discover' : 'ping'
  const second = await client
    .request({ method }, z.unknown(), { timeout: CHECK_TIMEOUT_MS })
    .then(() => undefined, refusalIn)
  if (!second) return {}

  const isSame = second.said === first.said && second.status === first.status
  const isForgotten =
    second.status === 404 ||
    second.status === 410 ||
    ABOUT_SESSION.test(second.said) ||
    (second.kind === 'broken' ? await answersWithoutSession(wire, client) : isSame)
  const wasRefused = first.kind === 'http' || (first.kind === 'rpc' && isSame)
  return { isForgotten, mayHaveRun: !wasRefused }
}

/** Nothing for a failure that says nothing of the session, such as a refused token or a time-out. */
function refusalIn(thrown: unknown): Refusal | undefined {
  const { code, details }: CodedError = clientFailure('', thrown, (text) => text)
  if (code === 'UPSTREAM_UNREACHABLE') return { kind: 'broken', said: '' }
  const { status, rpcMessage } = details
  if (typeof rpcMessage === 'string') {
    return rpcMessage === NO_ANSWER
      ? { kind: 'broken', said: '' }
      : { kind: 'rpc', said: rpcMessage }
  }
  if (typeof status !== 'number' || [403, 408, 429].includes(status)) return undefined
  const text = String(Object(Object(thrown).data).text ?? '').slice(0, 4000)
  const body = tryParseJson(text)
  const said = isRecord(body) && isRecord(body.error) ? String(body.error.message) : text
  return { kind: status >= 500 ? 'broken' : 'http', status, said }
}

/** If a server is up, and yet breaks on every request of one session, the session is the cause. */
async function answersWithoutSession({ sendOptional }: Wire, client: Client): Promise<boolean> {
  if (client.transport?.sessionId === undefined) return false
  const response = await sendOptional({
    method: 'POST',
    headers: { accept: 'application/json, text/event-stream', 'content-type': 'application/json' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'ping' }),
    signal: AbortSignal.timeout(CHECK_TIMEOUT_MS),
  }).catch(() => undefined)
  await response?.body?.cancel()
  return response !== undefined && response.status < 500
}
