import {
  applyChanges,
  type Cookie,
  type CsrfCache,
  cookieFetch,
  csrfFetch,
  hasOwnCsrfToken,
  isDeadResponse,
  isHtml,
  isLoggedOutPage,
  isSafeMethod,
} from '@workbench/auth-cookie'
import { CodedError, type Fetch, isCodedError, messageOf } from '@workbench/common'
import type { Credential, Deadline } from '@workbench/core'
import { isStream } from '@workbench/egress'
import { type ProbeResult, probe } from './check.ts'
import type { Context } from './context.ts'
import { changesBetween, fingerprint, type Login } from './logins.ts'
import { notConnected } from './reconnect/failure.ts'
import type { Reconnects } from './reconnect/reconnects.ts'
import { canRepeat, notRepeated, type SessionCheck, unconfirmed } from './refusal.ts'
import type { Sharing } from './sharing.ts'
import { routeTo, type SiteAccount } from './site.ts'

// The first send, two with cookies that other calls had rotated, and the retry after a login.
const MAX_SENDS = 4

export interface Parts extends Context {
  reconnects: Reconnects
  sharing: Sharing
  checkSession: SessionCheck
  csrfCache: CsrfCache
}

interface Call {
  site: SiteAccount
  deadline: Deadline
  /** Gets every cookie that the call sends or is sent. */
  onCookies(cookies: readonly Cookie[]): void
}

/** The session was found to have ended at a time when the site had not acted on the request. */
class EndedEarly extends Error {}

const isEnded = ({ state }: ProbeResult) => state === 'refused' || state === 'no-probe'

/** One call's `ctx.http`: the connection's session, and a reconnect when the site refuses it. */
export function sessionFetch(
  parts: Parts,
  { site, deadline, onCookies }: Call,
): Required<Pick<Credential, 'http' | 'recover'>> {
  const { logins, reconnects, sharing, checkSession, csrfCache, network, log, now } = parts
  const { ownerId, integration, auth } = site
  const hidesEnd = auth.session?.dead.content !== undefined
  /** The id of a login that this call has seen working. */
  let seenAlive: string | undefined
  /** The login that this call's latest request had. */
  let latest: Login | undefined

  async function current(): Promise<Login> {
    const login = await logins.read(site)
    if (!login) throw new CodedError('NOT_CONNECTED', `${site.name} has been disconnected.`)
    return login
  }

  async function store(login: Login, changes: Cookie[]) {
    if (changes.length === 0) return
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

  /** One request's copy of a login, so that a CSRF token goes out with the cookies it came with. */
  function use(login: Login) {
    const used = { ...login }
    latest = used
    onCookies(used.cookies)
    const jar = {
      read: () => used.cookies,
      write(changes: Cookie[]) {
        used.cookies = applyChanges(used.cookies, changes, now())
        return store(used, changes)
      },
    }
    const fetch = cookieFetch({ ...routeTo(site, network), jar, now })

    async function ask(question: () => Promise<ProbeResult>) {
      const probed = await deadline.offTheClock(question)
      if (probed.state !== 'alive') return probed
      seenAlive = used.id
      await jar.write(changesBetween(used.cookies, probed.cookies))
      return probed
    }
    /** A site also refuses a live session, for a missing permission or CSRF token. */
    const check = (reply?: Response) => ask(() => checkSession(site, used, reply))

    const load: Fetch = async (url, init) => {
      const page = await fetch(url, init)
      if (!isDeadResponse(auth, page) || !isEnded(await check(page))) return page
      await page.body?.cancel()
      throw new EndedEarly()
    }

    /** Nothing if the session has ended, and the site has not acted on the request. */
    async function send(url: Parameters<Fetch>[0], init?: RequestInit) {
      if (isSafeMethod(init?.method)) return fetch(url, init)
      // A write that gets a logged-out page cannot be sent again, so the probe goes first.
      if (hidesEnd && seenAlive !== used.id) {
        const { state } = await ask(() => probe(parts, site, used.cookies))
        if (state === 'refused') return undefined
      }
      const csrf = { site: auth, jar, fetch, load, cache: csrfCache, sessionId: used.id, now }
      return csrfFetch(csrf)(url, init).catch((error) => {
        if (!(error instanceof EndedEarly)) throw error
      })
    }
    return { used, check, send }
  }

  /** After `used` has ended: a login of the same site user. It throws if a reconnect fails. */
  async function nextLogin(used: Login, { isRetry = false, isWanted = true }) {
    const stored = await current()
    // Cookies that were connected meanwhile may be another site user's, who did not ask for this.
    if (stored.signIn !== used.signIn) return undefined
    const hasChanged =
      stored.id !== used.id || fingerprint(stored.cookies) !== fingerprint(used.cookies)
    if (hasChanged && stored.state === 'connected') return stored

    await reconnects.noteEnded(site, stored, isRetry ? 'RETRY_REJECTED' : 'SESSION_ENDED')
    if (!isWanted && !isRetry) return undefined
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
      const { used, check, send } = use(login)
      const response = await send(url, init)
      let reply: Response | undefined
      if (response) {
        if (!isDeadResponse(auth, response)) {
          if (hidesEnd && response.ok && isHtml(response)) seenAlive = used.id
          return response
        }
        const looksLikeSuccess = response.ok && isLoggedOutPage(response)
        const probed = await check(response)
        const isAlive = probed.state === 'alive'
        if (isAlive || (!looksLikeSuccess && !isEnded(probed))) return response
        if (looksLikeSuccess) await response.body?.cancel()
        // A reconnect can outlast the time for which an unread body keeps its socket.
        else reply = await buffered(response, url)
        if (probed.state === 'unreachable') throw unconfirmed(site, probed.cause)
        if (looksLikeSuccess && !isSafeMethod(init?.method)) return failWrite(used, isRetry)
      }

      const isRepeatable =
        (!reply || (!isStream(init?.body) && canRepeat(auth, reply, init?.method))) &&
        !(await hasOwnCsrfToken(auth, init))
      const mayRetry = isRepeatable && !isRetry && sends < MAX_SENDS
      const next = await nextLogin(used, { isRetry, isWanted: mayRetry || !reply })
      if (!next || !mayRetry) {
        if (reply) return reply
        throw notRepeated(site, 'did-not-act')
      }
      isRetry = next.id !== used.id
      login = next
    }
  }

  return {
    http,
    async recover({ isRetry, mayRepeat }) {
      const { used, check } = use(latest ?? (await current()))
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
