import { defaultPath, Cookie as Parsed, pathMatch } from 'tough-cookie'
import {
  type Cookie,
  isOversized,
  isPublicSuffix,
  isWithin,
  unexpired,
  withoutToken,
} from './cookie.ts'
import { canonical } from './site.ts'

const SAME_SITE: Record<string, Cookie['sameSite']> = { strict: 'Strict', lax: 'Lax', none: 'None' }

/** Browsers count loopback as secure, and so do the sites that people develop there. */
const isSecure = ({ protocol, hostname }: URL) =>
  protocol === 'https:' || /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost\.?)$/.test(hostname)

/** https://www.rfc-editor.org/rfc/rfc6265#section-5.4 */
export function cookiesFor(url: URL, cookies: readonly Cookie[], time: number): Cookie[] {
  const host = canonical(url.hostname)
  return unexpired(withoutToken(cookies), time)
    .filter(({ domain, hostOnly }) => (hostOnly ? host === domain : isWithin(host, domain)))
    .filter(({ path, secure }) => pathMatch(url.pathname, path) && (!secure || isSecure(url)))
    .sort((a, b) => b.path.length - a.path.length)
}

/** The caller's `own` pairs go last, and cannot stand in for a stored cookie. */
export function cookieHeader(cookies: Cookie[], own = ''): string {
  const names = new Set(cookies.map(({ name }) => name))
  const stored = cookies
    .map(({ name, value }) => (name ? `${name}=${value}` : value))
    // A header is written as Latin-1, and browsers send UTF-8.
    .map((pair) => Buffer.from(pair).toString('latin1'))
  const added = own
    .split(';')
    .map((pair) => pair.trim())
    .filter((pair) => pair && !names.has(pair.replace(/\s*=.*/, '')))
  return [...stored, ...added].join('; ')
}

/** https://www.rfc-editor.org/rfc/rfc6265#section-5.3. Nothing for one that a browser ignores. */
function parseSetCookie(header: string, url: URL, time: number): Cookie | undefined {
  const parsed = Parsed.parse(Buffer.from(header, 'latin1').toString())
  if (!parsed) return undefined
  const host = canonical(url.hostname)
  const domain = parsed.domain ? canonical(parsed.domain) : host
  const hostOnly = !parsed.domain || isPublicSuffix(domain)
  if (hostOnly ? domain !== host : !isWithin(host, domain)) return undefined

  const expiresAt = parsed.expiryTime(new Date(time)) ?? Infinity
  const cookie = {
    name: parsed.key,
    value: parsed.value,
    domain,
    hostOnly,
    path: parsed.path ?? defaultPath(url.pathname),
    expiresAt: expiresAt === Infinity ? undefined : Math.max(0, expiresAt),
    secure: parsed.secure,
    httpOnly: parsed.httpOnly,
    sameSite: SAME_SITE[parsed.sameSite ?? ''],
  }
  const isRefused = isOversized(cookie) || (cookie.secure && !isSecure(url))
  return isRefused || !keepsPrefixRule(cookie) ? undefined : cookie
}

/** The cookies that a response to `url` sets or removes. */
export const cookiesSetBy = ({ headers }: Response, url: string | URL, time: number): Cookie[] =>
  headers.getSetCookie().flatMap((line) => parseSetCookie(line, new URL(url), time) ?? [])

function keepsPrefixRule({ name, secure, hostOnly, path }: Cookie): boolean {
  if (/^__Host-/i.test(name)) return secure && hostOnly && path === '/'
  return secure || !/^__Secure-/i.test(name)
}
