import { isIP, isIPv6 } from 'node:net'
import { belongsTo, type Cookie, unexpired } from './cookie.ts'
import { canonical, type Site } from './site.ts'
import { tokenEntries } from './token.ts'

/** A cookie as Playwright has it. */
export interface BrowserCookie {
  name: string
  value: string
  /** A leading dot lets subdomains have it. */
  domain: string
  path: string
  /** In seconds, or -1 for a session cookie. */
  expires: number
  httpOnly: boolean
  secure: boolean
  sameSite: 'Strict' | 'Lax' | 'None'
}

function fromBrowserCookie(cookie: BrowserCookie): Cookie {
  const { name, value, domain, path, expires, secure, httpOnly, sameSite } = cookie
  return {
    name,
    value,
    domain: canonical(domain),
    hostOnly: !domain.startsWith('.'),
    path,
    expiresAt: expires < 0 ? undefined : Math.round(expires * 1000),
    secure,
    httpOnly,
    sameSite,
  }
}

/** If it is not known whether a cookie was HttpOnly, it is marked so, to hide it from scripts. */
export function toBrowserCookie(cookie: Cookie): BrowserCookie {
  const { name, value, domain, hostOnly, path, expiresAt, secure } = cookie
  const { httpOnly = true, sameSite = 'Lax' } = cookie
  const host = isIPv6(domain) ? `[${domain}]` : domain
  return {
    name,
    value,
    domain: hostOnly || isIP(domain) ? host : `.${host}`,
    path,
    expires: expiresAt === undefined ? -1 : expiresAt / 1000,
    httpOnly,
    secure,
    // Firefox exports SameSite=None without Secure, and Chromium would drop such a cookie.
    sameSite: sameSite === 'None' && !secure ? 'Lax' : sameSite,
  }
}

/** The site's unexpired cookies, out of all that a browser holds, and its storage token. */
export function siteCookies(
  site: Site,
  all: readonly BrowserCookie[],
  time: number,
  token?: string,
): Cookie[] {
  const own = unexpired(all.map(fromBrowserCookie), time).filter((it) => belongsTo(site, it))
  // First, since a list that outgrows its limit loses its end.
  return [...tokenEntries(site, token), ...own]
}
