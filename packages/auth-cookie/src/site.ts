import { canonicalDomain } from 'tough-cookie'

/** The part of a cookie manifest that this package reads. */
export interface Site {
  loginUrl: string
  targetDomain: string
  cookieDomains?: string[]
  session?: {
    probe?: { path: string; alive: number[]; identity?: string }
    dead: { status?: number[]; redirectTo?: string; content?: string }
  }
  csrf?: CsrfRule[]
  storageToken?: { key: string; header?: string; prefix?: string }
}

/** Where a site gives its CSRF token, and where it wants it back. `page` is a path. */
export interface CsrfRule {
  from: { cookie: string } | { meta: string; page: string } | { field: string; page: string }
  header?: string
  field?: string
}

/** Lower case and punycode, with no brackets and no leading or trailing dot. */
export const canonical = (domain: string): string =>
  canonicalDomain(domain.replace(/\.$/, '')) ?? ''

export const domainsOf = ({ targetDomain, cookieDomains = [] }: Site): string[] =>
  [targetDomain, ...cookieDomains].map(canonical)

/** A path on the site. Only `loginUrl` can give the target a port, or plain http. */
export function siteUrl({ loginUrl, targetDomain }: Site, path: string): URL {
  const login = new URL(loginUrl)
  const isOnTarget = canonical(login.hostname) === canonical(targetDomain)
  return new URL(path, isOnTarget ? login.origin : `https://${targetDomain.replace(/^\./, '')}`)
}

/** Whether the response says, by the site's `session.dead` rule, that the session has ended. */
export function isDeadResponse({ session, loginUrl }: Site, response: Response): boolean {
  const { status, headers } = response
  if (!session?.dead.status?.includes(status)) return false
  const { redirectTo } = session.dead
  if (redirectTo === undefined || status < 300 || status > 399) return true

  const base = response.url || loginUrl
  const location = headers.get('location')
  const target = location === null ? null : URL.parse(location, base)
  return target?.pathname.startsWith(new URL(redirectTo, base).pathname) ?? false
}
