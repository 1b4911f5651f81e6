import { type Cookie, cookieFetch, isDeadResponse } from '@workbench/auth-cookie'
import { CodedError, type Fetch, messageOf } from '@workbench/common'
import { isStream } from '@workbench/egress'
import type { Deadline } from '@workbench/gateway'
import type { Context } from './context.ts'
import { fingerprint, type Login } from './logins.ts'
import type { Reconnects } from './reconnect/reconnects.ts'
import type { Sharing } from './sharing.ts'
import type { SiteAccount } from './site.ts'

// The first send, one with a cookie that another call had rotated, one for each profile's
// unproved cookies, and the retry after a login.
const MAX_SENDS = 5

export interface Parts extends Context {
  reconnects: Reconnects
  sharing: Sharing
}

interface Call {
  site: SiteAccount
  deadline: Deadline
  /** Gets every cookie that the call sends or is sent. */
  onCookies(cookies: readonly Cookie[]): void
}

/** One call's `ctx.http`: the connection's cookies, and a reconnect when the site refuses them. */
export function sessionFetch(parts: Parts, { site, deadline, onCookies }: Call): Fetch {
  const { logins, reconnects, sharing, fetch, log, now } = parts
  const { userId, integration, auth } = site

  async function current(): Promise<Login> {
    const login = await logins.read(site)
    if (!login) throw new CodedError('NOT_CONNECTED', `${integration} has been disconnected.`)
    onCookies(login.cookies)
    return login
  }

  async function send(...request: Parameters<Fetch>) {
    let used = await current()
    const jar = {
      read: () => used.cookies,
      async write(changes: Cookie[]) {
        onCookies(changes)
        // The site has acted on the request, so the handler must get its response regardless.
        const changed = await logins.storeChanges(site, used, changes).catch((error) => {
          log.warn({ userId, integration, reason: messageOf(error) }, 'A cookie was not stored')
        })
        if (!changed) return
        used = changed
        await sharing.refresh(site)
      },
    }
    const response = await cookieFetch({ site: auth, jar, fetch, now })(...request)
    return { response, used }
  }

  /** After the site refused `used`: the login to try next, if there is one. */
  async function successorOf(used: Login, { isRetry = false, mayRetry = false }) {
    const stored = await logins.read(site)
    if (!stored) return undefined
    const hasMovedOn =
      stored.id !== used.id || fingerprint(stored.cookies) !== fingerprint(used.cookies)
    if (hasMovedOn && stored.state === 'connected') return mayRetry ? stored : undefined

    await reconnects.noteEnded(site, stored, isRetry ? 'RETRY_REJECTED' : 'SESSION_ENDED')
    if (!mayRetry) return undefined
    return (await deadline.offTheClock(() => reconnects.join(site))).login
  }

  return async (url, init) => {
    let isRetry = false
    for (let sends = 1; ; sends++) {
      const { response, used } = await send(url, init)
      if (!isDeadResponse(auth, response)) {
        if (used.unproved && (await logins.markProved(site, used))) await sharing.refresh(site)
        return response
      }
      const mayRetry = !isRetry && sends < MAX_SENDS && !isStream(init?.body)
      // A reconnect can outlast the time for which an unread body keeps its socket.
      const refusal = await buffered(response)
      const next = await successorOf(used, { isRetry, mayRetry })
      if (!next) return refusal
      isRetry = next.id !== used.id && !next.unproved
    }
  }
}

async function buffered(response: Response): Promise<Response> {
  const copy = new Response(response.body && (await response.arrayBuffer()), response)
  return Object.defineProperty(copy, 'url', { value: response.url })
}
