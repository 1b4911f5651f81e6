import { applyChanges, type Cookie, cookiesSetBy } from '@workbench/auth-cookie'
import type { CookieConfig } from '@workbench/plugin-sdk'
import { checkCookies, type ProbeResult } from './check.ts'
import type { Context } from './context.ts'
import { fingerprint, type Login } from './logins.ts'
import type { SiteAccount } from './site.ts'

const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS']

/**
 * Whether a request that got a logged-out reply can be sent again. A form that worked answers
 * with a redirect too, so a write is repeated only after a 4xx or a redirect to the login page.
 */
export function canRepeat(auth: CookieConfig, reply: Response, method = 'GET'): boolean {
  const { status, headers, url } = reply
  if (SAFE_METHODS.includes(method.toUpperCase())) return true
  if (status < 300 || status > 399) return status >= 400 && status < 500
  if (auth.session?.dead.redirectTo !== undefined) return true
  const target = URL.parse(headers.get('location') ?? '', url)
  const login = new URL(auth.loginUrl)
  return target?.origin === login.origin && target.pathname === login.pathname
}

/** Asks the probe whether a reply that looks logged out means that the session has ended. */
export type SessionCheck = (site: SiteAccount, used: Login, reply: Response) => Promise<ProbeResult>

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
    const changes = cookiesSetBy(reply, reply.url, context.now())
    const probed = await check(site, used, applyChanges(used.cookies, changes, context.now()))
    const isInDoubt = probed.state === 'refused' && changes.length > 0
    return isInDoubt ? check(site, used, used.cookies) : probed
  }
}
