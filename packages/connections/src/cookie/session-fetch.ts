import { type Cookie, cookieFetch, isDeadResponse } from '@workbench/auth-cookie'
import { CodedError, type Fetch, messageOf } from '@workbench/common'
import type { Deadline } from '@workbench/core'
import { isStream } from '@workbench/egress'
import type { Context } from './context.ts'
import { changesBetween, fingerprint, type Login } from './logins.ts'
import { notConnected } from './reconnect/failure.ts'
import type { Reconnects } from './reconnect/reconnects.ts'
import { canRepeat, type SessionCheck } from './refusal.ts'
import type { Sharing } from './sharing.ts'
import { routeTo, type SiteAccount } from './site.ts'

// The first send, two with cookies that other calls had rotated, and the retry after a login.
const MAX_SENDS = 4

export interface Parts extends Context {
  reconnects: Reconnects
  sharing: Sharing
  checkSession: SessionCheck
}

interface Call {
  site: SiteAccount
  deadline: Deadline
  /** Gets every cookie that the call sends or is sent. */
  onCookies(cookies: readonly Cookie[]): void
}

/** One call's `ctx.http`: the connection's cookies, and a reconnect when the site refuses them. */
export function sessionFetch(parts: Parts, { site, deadline, onCookies }: Call): Fetch {
  const { logins, reconnects, sharing, checkSession, network, log, now } = parts
  const { ownerId, integration, auth } = site

  async function current(): Promise<Login> {
    const login = await logins.read(site)
    if (!login) throw new CodedError('NOT_CONNECTED', `${integration} has been disconnected.`)
    return login
  }

  async function store(login: Login, changes: Cookie[]) {
    onCookies(changes)
    // The site has acted on the request, so the handler must get its response regardless.
    const changed = await logins.storeChanges(site, login, changes).catch((error) => {
      log.warn(
        { userId: ownerId, integration, reason: messageOf(error) },
        'A cookie was not stored',
      )
    })
    if (changed) await sharing.refresh(site)
  }

  function send(login: Login, ...request: Parameters<Fetch>) {
    onCookies(login.cookies)
    const jar = {
      read: () => login.cookies,
      write: (changes: Cookie[]) => store(login, changes),
    }
    return cookieFetch({ ...routeTo(site, network), jar, now })(...request)
  }

  /** A site also refuses a live session, for a missing permission or CSRF token. */
  async function hasEnded(used: Login, reply: Response) {
    const probed = await deadline.offTheClock(() => checkSession(site, used, reply))
    if (probed.state === 'alive') await store(used, changesBetween(used.cookies, probed.cookies))
    return probed.state === 'refused' || probed.state === 'no-probe'
  }

  /** After `used` has ended: the login to try next. It throws if none can be had. */
  async function nextLogin(used: Login, { isRetry = false, mayRetry = false }) {
    const stored = await current()
    if (stored.signIn !== used.signIn) return undefined
    const hasChanged =
      stored.id !== used.id || fingerprint(stored.cookies) !== fingerprint(used.cookies)
    if (hasChanged && stored.state === 'connected') return mayRetry ? stored : undefined

    await reconnects.noteEnded(site, stored, isRetry ? 'RETRY_REJECTED' : 'SESSION_ENDED')
    if (!mayRetry && !isRetry) return undefined
    const { login, failure } = await deadline.offTheClock(() => reconnects.join(site))
    if (!login) throw notConnected(site, failure)
    return mayRetry ? login : undefined
  }

  return async (url, init) => {
    let used = await current()
    let isRetry = false
    for (let sends = 1; ; sends++) {
      const response = await send(used, url, init)
      if (!isDeadResponse(auth, response)) return response
      // A reconnect can outlast the time for which an unread body keeps its socket.
      const reply = await buffered(response, url)
      if (!(await hasEnded(used, reply))) return reply

      const isRepeatable = !isStream(init?.body) && canRepeat(auth, reply, init?.method)
      const mayRetry = isRepeatable && !isRetry && sends < MAX_SENDS
      const next = await nextLogin(used, { isRetry, mayRetry })
      // Cookies that were connected meanwhile may be another site user's, who did not ask for this.
      if (next?.signIn !== used.signIn) return reply
      isRetry = next.id !== used.id
      used = next
    }
  }
}

async function buffered(response: Response, url: Parameters<Fetch>[0]): Promise<Response> {
  const copy = new Response(response.body && (await response.arrayBuffer()), response)
  return Object.defineProperty(copy, 'url', { value: response.url || String(url) })
}
