import { CodedError, codeOf, messageOf } from '@workbench/common'
import { type EgressInit, type NodeReply, readHeaders, toNodeReply } from '@workbench/egress'
import type { Sender } from './upstream.ts'

export interface Outbound extends Pick<EgressInit, 'raw' | 'pace'> {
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
 * back a challenge or a redirect: those reject with NOT_CONNECTED and REDIRECT_REFUSED.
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

  let response: Response
  try {
    response = await sender.fetch(sender.url, { method, headers, body, signal, raw, pace })
  } catch (error) {
    if (!signal?.aborted) sender.observed({ kind: 'unreachable', message: messageOf(error) })
    throw error
  }

  const { status } = response
  const isRefusal = status === 401 || status === 403
  const challenge = (isRefusal && response.headers.get('www-authenticate')) || ''
  if (status === 401 || challenge.includes('insufficient_scope')) {
    toNodeReply(response).body.destroy()
    sender.observed({ kind: 'challenged', challenge })
    if (status === 401) return undefined
    throw notConnected(sender, 'INSUFFICIENT_SCOPE')
  }
  if (status >= 300 && status < 400) throw redirectRefused(sender, toNodeReply(response))
  if (status < 300) sender.observed({ kind: 'answered' })
  // In a session, a 404 only means that the server has forgotten it.
  const isGone = [404, 405, 410].includes(status) && !sent.get('mcp-session-id')
  if (method === 'POST' && (isGone || status >= 500)) sender.observed({ kind: 'failed' })
  return response
}

function redirectRefused(sender: Sender, { headers, body }: NodeReply) {
  body.destroy()
  const from = new URL(sender.url)
  const to = URL.parse(String(headers.location), sender.url) ?? from
  // A path may hold a key, so it is described and not quoted.
  let target = to.origin === from.origin ? 'another path' : 'another origin'
  if (to.origin === from.origin && to.pathname === `${from.pathname}/`) {
    target = 'the same path with a slash at its end'
  }
  const message = `${sender.name} redirects to ${target}, where its credentials may not go. Change the server's URL to the final address.`
  sender.observed({ kind: 'unreachable', message })
  return new CodedError('REDIRECT_REFUSED', message)
}
