import { CodedError, codeOf, messageOf, readAtMost, within } from '@workbench/common'
import { type EgressInit, readHeaders, toNodeReply } from '@workbench/egress'
import { fetchWithinOrigin } from './redirects.ts'
import type { Sender } from './upstream.ts'

export interface Outbound extends Pick<EgressInit, 'raw' | 'pace'> {
  /** On the server's origin. By default, where the server was last found. */
  url?: string
  method: string
  /** The server's own headers and the token replace any of the same name. */
  headers: RequestInit['headers']
  body?: RequestInit['body']
  signal?: AbortSignal
  /** Told of each token before it is sent, so that an echo of it can be masked. */
  onToken(token: string): void
}

const NEEDS_SIGN_IN = {
  NOT_SIGNED_IN: 'needs a sign-in. If it takes a key instead, check its headers in the portal.',
  EXPIRED: 'no longer accepts its sign-in. Sign in again.',
  INSUFFICIENT_SCOPE: 'needs more access than its sign-in gave. Sign in again to grant it.',
}

const unusable = ({ name }: Sender, reason: string, message: string) =>
  new CodedError('NOT_CONNECTED', message, { details: { integration: name, reason } })

const notConnected = (sender: Sender, reason: keyof typeof NEEDS_SIGN_IN) =>
  unusable(sender, reason, `${sender.name} ${NEEDS_SIGN_IN[reason]}`)

async function requireKeyAccepted(sender: Sender, response: Response | undefined) {
  const refusal = await sender.keyRefusal?.(response?.status ?? 401)
  if (!refusal) return
  if (response) toNodeReply(response).body.destroy()
  throw unusable(sender, 'KEY_REFUSED', refusal)
}

/**
 * Sends one request with the user's credentials, renewing a refused token once. It never gives
 * back a challenge or a redirect that leads away: those reject with NOT_CONNECTED and REDIRECT_REFUSED.
 */
export async function send(sender: Sender, request: Outbound): Promise<Response> {
  try {
    const token = await sender.token()
    const response = await attempt(sender, request, token)
    if (!response || response.status === 403) await requireKeyAccepted(sender, response)
    if (response) return response
    if (token === undefined) throw notConnected(sender, 'NOT_SIGNED_IN')

    const renewed = await sender.renew(token)
    const retried = await attempt(sender, request, renewed)
    if (retried) return retried
    await sender.rejected(renewed)
    throw notConnected(sender, 'EXPIRED')
  } catch (error) {
    const code = codeOf(error)
    throw code === 'EXPIRED' || code === 'NOT_SIGNED_IN' ? notConnected(sender, code) : error
  }
}

/** Gives nothing for a 401. */
async function attempt(sender: Sender, request: Outbound, token: string | undefined) {
  const { method, body, signal, raw, pace } = request
  const sent = readHeaders(request.headers)
  for (const [name, value] of Object.entries(sender.headers)) sent.set(name.toLowerCase(), value)
  if (token !== undefined) {
    request.onToken(token)
    sent.set('authorization', `Bearer ${token}`)
  }
  const headers = [...sent]
  const url = request.url ?? (await sender.place())?.url ?? sender.url

  let response: Response
  try {
    response = await fetchWithinOrigin(sender, url, { method, headers, body, signal, raw, pace })
  } catch (error) {
    if (!signal?.aborted) sender.observed({ kind: 'unreachable', message: messageOf(error) })
    throw error
  }

  const { status } = response
  const isRefusal = status === 401 || status === 403
  const challenge = (isRefusal && response.headers.get('www-authenticate')) || ''
  if (status === 401 || challenge.includes('insufficient_scope')) {
    const { body } = toNodeReply(response)
    const isForgotten = !challenge && sent.has('mcp-session-id') && (await blamesSession(body))
    body.destroy()
    if (isForgotten) return new Response('Session not found', { status: 404 })
    sender.observed({ kind: 'challenged', challenge })
    if (status === 401) return undefined
    throw notConnected(sender, 'INSUFFICIENT_SCOPE')
  }
  if (status < 300) sender.observed({ kind: 'answered' })
  // In a session, a 404 only means that the server has forgotten it.
  const isGone = [404, 405, 410].includes(status) && !sent.has('mcp-session-id')
  if (method === 'POST' && (isGone || status >= 500)) sender.observed({ kind: 'failed' })
  return response
}

/** Some servers answer 401 for a session that they do not know, which must not end the sign-in. */
const blamesSession = (body: AsyncIterable<Uint8Array>) =>
  within(
    1000,
    readAtMost(body, 1024, () => new RangeError()),
  ).then(
    (bytes) => /session not found/i.test(bytes.toString()),
    () => false,
  )
