import { applyChanges, type Cookie, cookiesSetBy, isSafeMethod } from '@workbench/auth-cookie'
import { CodedError } from '@workbench/common'
import type { CookieConfig } from '@workbench/plugin-sdk'
import { checkCookies, type ProbeResult } from './check.ts'
import type { Context } from './context.ts'
import { fingerprint, type Login } from './logins.ts'
import type { SiteAccount } from './site.ts'

/**
 * Whether a request that got a logged-out reply can be sent again. A form that worked answers
 * with a redirect too, so a write is repeated only after a 4xx or a redirect to the login page.
 */
export function canRepeat(auth: CookieConfig, reply: Response, method = 'GET'): boolean {
  const { status, headers, url } = reply
  if (isSafeMethod(method)) return true
  if (status < 300 || status > 399) return status >= 400 && status < 500
  if (auth.session?.dead.redirectTo !== undefined) return true
  const target = URL.parse(headers.get('location') ?? '', url)
  const login = new URL(auth.loginUrl)
  return target?.origin === login.origin && target.pathname === login.pathname
}

/** Whoever followed this reply would get a page with a 200, and take the write for made. */
export const sendsWriteToLogin = (auth: CookieConfig, reply: Response, method = 'GET') =>
  !isSafeMethod(method) && reply.status < 400 && canRepeat(auth, reply, method)

/** For a request that met an ended session and is not sent again. `failure` is the reconnect's. */
export function notRepeated(
  { name }: SiteAccount,
  outcome: 'may-have-acted' | 'unknown' | 'did-not-act',
  failure?: CodedError,
): CodedError {
  if (outcome === 'did-not-act') {
    const message = `The session on ${name} ended, and the request was not carried out. Try again, with a new CSRF token if it had one.`
    return new CodedError('UPSTREAM_ERROR', message, { details: { mayRepeat: true } })
  }
  const doubt =
    outcome === 'unknown'
      ? `${name} may have made the change before the session ended. It was not sent again: check before you repeat it.`
      : `${name} answered a write as it answers a logged-out visitor, so the change was probably not made. It was not sent again: check, and then repeat it.`
  // `started` keeps an approval spent, so that the change cannot be made twice on it.
  const details = { ...failure?.details, started: true }
  const message = failure ? `${failure.message} ${doubt}` : `${doubt} The session works again.`
  return new CodedError(failure?.code ?? 'UPSTREAM_ERROR', message, { details })
}

export const unconfirmed = ({ name }: SiteAccount, cause: string) =>
  new CodedError(
    'UPSTREAM_ERROR',
    `${name} answered as it answers a logged-out visitor, and the session could not be checked. ${cause} If this was a write, see whether it was made before you repeat it.`,
  )

/** Asks the probe whether a reply that looks logged out means that the session has ended. */
export type SessionCheck = (
  site: SiteAccount,
  used: Login,
  reply?: Response,
) => Promise<ProbeResult>

export function createSessionCheck(context: Context): SessionCheck {
  // A session that ends fails every call in flight, and one probe answers for them all.
  const running = new Map<string, Promise<ProbeResult>>()

  function check(site: SiteAccount, login: Login, cookies: Cookie[]) {
    const key = `${login.id}:${fingerprint(cookies)}`
    const shared =
      running.get(key) ?? checkCookies(context, site, cookies).finally(() => running.delete(key))
    running.set(key, shared)
    return shared
  }

  return async (site, used, reply) => {
    // The reply may have rotated the session's cookie, or replaced it with a visitor's.
    const changes = reply ? cookiesSetBy(reply, reply.url, context.now()) : []
    const probed = await check(site, used, applyChanges(used.cookies, changes, context.now()))
    const isInDoubt = probed.state === 'refused' && changes.length > 0
    return isInDoubt ? check(site, used, used.cookies) : probed
  }
}
