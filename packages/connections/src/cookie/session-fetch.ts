import {
  hasOwnCsrfToken,
  isDeadResponse,
  isLoggedOutPage,
  isSafeMethod,
} from '@workbench/auth-cookie'
import { CodedError, type Fetch, isCodedError } from '@workbench/common'
import type { Credential } from '@workbench/core'
import { isStream } from '@workbench/egress'
import { type Call, createAttempts, isEnded, type Parts } from './attempt.ts'
import { fingerprint, type Login } from './logins.ts'
import { notConnected } from './reconnect/failure.ts'
import { canRepeat, notRepeated, sendsWriteToLogin, unconfirmed } from './refusal.ts'

// The first send, two with cookies that other calls had rotated, and the retry after a login.
const MAX_SENDS = 4

/** One call's `ctx.http`: the connection's session, and a reconnect when the site refuses it. */
export function sessionFetch(
  parts: Parts,
  call: Call,
): Required<Pick<Credential, 'http' | 'recover'>> {
  const { logins, reconnects } = parts
  const { site, deadline } = call
  const { auth } = site
  const attemptWith = createAttempts(parts, call)
  /** The login that this call's latest request had. */
  let latest: Login | undefined

  async function current(): Promise<Login> {
    const login = await logins.read(site)
    if (!login) throw new CodedError('NOT_CONNECTED', `${site.name} has been disconnected.`)
    return login
  }

  /** After `used` has ended: a login of the same site user. It throws if a reconnect fails. */
  async function nextLogin(used: Login, { isRetry = false }) {
    const stored = await current()
    // Cookies that were connected meanwhile may be another site user's, who did not ask for this.
    if (stored.signIn !== used.signIn) return undefined
    const hasChanged =
      stored.id !== used.id || fingerprint(stored.cookies) !== fingerprint(used.cookies)
    if (hasChanged && stored.state === 'connected') return stored

    await reconnects.noteEnded(site, stored, isRetry ? 'RETRY_REJECTED' : 'SESSION_ENDED')
    const { login, failure } = await deadline.offTheClock(() => reconnects.join(site))
    if (!login) throw notConnected(site, failure)
    return login.signIn === used.signIn ? login : undefined
  }

  /** Reconnects for the next call, and fails this one, which may have made its change. */
  async function failWrite(used: Login, isRetry: boolean): Promise<never> {
    const failure = await nextLogin(used, { isRetry }).then(
      () => undefined,
      (error) => (isCodedError(error) ? error : Promise.reject(error)),
    )
    throw notRepeated(site, 'may-have-acted', failure)
  }

  const http: Fetch = async (url, init) => {
    let login = await current()
    let isRetry = false
    for (let sends = 1; ; sends++) {
      const { used, check, send } = attemptWith(login)
      latest = used
      const response = await send(url, init)
      let reply: Response | undefined
      if (response) {
        if (!isDeadResponse(auth, response)) return response
        const looksLikeSuccess = response.ok && isLoggedOutPage(response)
        const probed = await check(response)
        const isAlive = probed.state === 'alive'
        const misleads = looksLikeSuccess || sendsWriteToLogin(auth, response, init?.method)
        if (isAlive || (!misleads && !isEnded(probed))) return response
        if (looksLikeSuccess) await response.body?.cancel()
        // A reconnect can outlast the time for which an unread body keeps its socket.
        else reply = await buffered(response, url)
        if (probed.state === 'unreachable') throw unconfirmed(site, probed.cause)
        if (looksLikeSuccess && !isSafeMethod(init?.method)) return failWrite(used, isRetry)
      }

      const mayHaveActed = reply !== undefined && !canRepeat(auth, reply, init?.method)
      const isRepeatable =
        !mayHaveActed && !(reply && isStream(init?.body)) && !(await hasOwnCsrfToken(auth, init))
      const mayRetry = isRepeatable && !isRetry && sends < MAX_SENDS
      const next: Login | undefined = await nextLogin(used, { isRetry }).catch((error) => {
        throw mayHaveActed && isCodedError(error) ? notRepeated(site, 'unknown', error) : error
      })
      if (!next || !mayRetry) {
        if (reply && !sendsWriteToLogin(auth, reply, init?.method)) return reply
        throw notRepeated(site, 'did-not-act')
      }
      isRetry = next.id !== used.id
      login = next
    }
  }

  return {
    http,
    async recover({ isRetry, mayRepeat }) {
      const { used, check } = attemptWith(latest ?? (await current()))
      const probed = await check()
      if (probed.state === 'unreachable') throw unconfirmed(site, probed.cause)
      if (!isEnded(probed)) {
        const message = `The tool took a reply from ${site.name} for a logged-out one, but the session is alive. The account may lack a permission.`
        throw new CodedError('UPSTREAM_ERROR', message)
      }
      if (!mayRepeat) return failWrite(used, isRetry)
      if (!(await nextLogin(used, { isRetry })) || isRetry) throw notRepeated(site, 'did-not-act')
    },
  }
}

async function buffered(response: Response, url: Parameters<Fetch>[0]): Promise<Response> {
  const copy = new Response(response.body && (await response.arrayBuffer()), response)
  return Object.defineProperty(copy, 'url', { value: response.url || String(url) })
}
