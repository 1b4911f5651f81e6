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
  from:
    | { cookie: string; page?: string }
    | { meta: string; page: string }
    | { field: string; page: string }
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
