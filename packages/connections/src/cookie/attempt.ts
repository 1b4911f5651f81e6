import {
  applyChanges,
  type Cookie,
  type CsrfCache,
  cookieFetch,
  csrfFetch,
  isDeadResponse,
  isHtml,
  isSafeMethod,
} from '@workbench/auth-cookie'
import { type Fetch, messageOf } from '@workbench/common'
import type { Deadline } from '@workbench/core'
import { type ProbeResult, probe } from './check.ts'
import type { Context } from './context.ts'
import { changesBetween, type Login } from './logins.ts'
import type { Reconnects } from './reconnect/reconnects.ts'
import type { SessionCheck } from './refusal.ts'
import { replacesValue } from './same-user.ts'
import type { Sharing } from './sharing.ts'
import { routeTo, type SiteAccount } from './site.ts'

export interface Parts extends Context {
  reconnects: Reconnects
  sharing: Sharing
  checkSession: SessionCheck
  csrfCache: CsrfCache
}

export interface Call {
  site: SiteAccount
  deadline: Deadline
  /** Gets every cookie that the call sends or is sent. */
  onCookies(cookies: readonly Cookie[]): void
}

/** The session was found to have ended at a time when the site had not acted on the request. */
class EndedEarly extends Error {}

export const isEnded = ({ state }: ProbeResult) => state === 'refused' || state === 'no-probe'

/** One try at a request, with one login. */
interface Attempt {
  /** The attempt's own copy of the login, so that a CSRF token goes with the cookies it came with. */
  used: Login
  /** Gives nothing if the session turns out to have ended before the site has acted on the request. */
  send(...request: Parameters<Fetch>): Promise<Response | undefined>
  /** Asks the probe, since a site also refuses a live session, as for a missing permission. */
  check(reply?: Response): Promise<ProbeResult>
}

/** The attempts of one call. */
export function createAttempts(parts: Parts, call: Call): (login: Login) => Attempt {
  const { logins, sharing, checkSession, csrfCache, network, log, now } = parts
  const { site, deadline, onCookies } = call
  const { ownerId, integration, auth } = site
  const hidesEnd = auth.session?.dead.content !== undefined
  /** The id of a login that this call has seen working. */
  let seenAlive: string | undefined

  async function store(login: Login, changes: Cookie[], raisesDoubt: boolean) {
    if (changes.length === 0) return
    onCookies(changes)
    // The site has acted on the request, so the handler must get its response regardless.
    const changed = await logins
      .storeChanges(site, login, changes, { raisesDoubt })
      .catch((error) => {
        log.warn(
          { userId: ownerId, integration, reason: messageOf(error) },
          'A cookie was not stored',
        )
      })
    if (changed) await sharing.refresh(site)
  }

  return (login) => {
    const used = { ...login }
    onCookies(used.cookies)
    /** A site answers a login with a redirect, or else the login was a write. */
    let mayBeLogin = false
    const jar = {
      read: () => used.cookies,
      write(changes: Cookie[]) {
        const raisesDoubt =
          mayBeLogin && used.identity !== undefined && replacesValue(used.cookies, changes)
        used.cookies = applyChanges(used.cookies, changes, now())
        return store(used, changes, raisesDoubt)
      },
    }
    const route = routeTo(site, network)
    const noting: Fetch = async (url, init) => {
      const reply = await route.fetch(url, init)
      mayBeLogin ||= !isSafeMethod(init?.method) || reply.headers.has('location')
      return reply
    }
    const fetch = cookieFetch({ ...route, fetch: noting, jar, now })

    async function ask(question: () => Promise<ProbeResult>) {
      const probed = await deadline.offTheClock(question)
      if (probed.state !== 'alive') return probed
      seenAlive = used.id
      await jar.write(changesBetween(used.cookies, probed.cookies))
      return probed
    }
    const check = (reply?: Response) => ask(() => checkSession(site, used, reply))

    const load: Fetch = async (url, init) => {
      const page = await fetch(url, init)
      if (!isDeadResponse(auth, page) || !isEnded(await check(page))) return page
      await page.body?.cancel()
      throw new EndedEarly()
    }

    async function send(url: Parameters<Fetch>[0], init?: RequestInit) {
      if (isSafeMethod(init?.method)) {
        const page = await fetch(url, init)
        if (hidesEnd && page.ok && isHtml(page) && !isDeadResponse(auth, page)) seenAlive = used.id
        return page
      }
      // A write that gets a logged-out page cannot be sent again, so the probe goes first.
      if (hidesEnd && seenAlive !== used.id) {
        const { state } = await ask(() => probe(parts, site, used.cookies))
        if (state === 'refused') return undefined
      }
      const csrf = { site: auth, jar, fetch, load, cache: csrfCache, sessionId: used.id, now }
      return csrfFetch(csrf)(url, init).catch((error) => {
        if (error instanceof EndedEarly) return undefined
        throw error
      })
    }
    return { used, check, send }
  }
}
