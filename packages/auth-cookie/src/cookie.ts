import { credentialParts, isPlainText, secretsIn } from '@workbench/common'
import { domainMatch, getPublicSuffix } from 'tough-cookie'
import { domainsOf, type Site } from './site.ts'

export interface Cookie {
  name: string
  value: string
  /** With no leading dot. */
  domain: string
  /** If true, it is not sent to subdomains. */
  hostOnly: boolean
  path: string
  /** Absent for a session cookie. */
  expiresAt?: number
  secure: boolean
  /** Absent when its source did not say. */
  httpOnly?: boolean
  sameSite?: 'Strict' | 'Lax' | 'None'
  /** It came from a `Cookie` header, so its domain and path are a guess. */
  guessed?: boolean
  /** Marks an entry that is no cookie: the token from this origin's web storage. */
  tokenFor?: string
}

/** Browsers' limit on the size of a name and a value together. */
export const MAX_COOKIE_BYTES = 4096
export const MAX_COOKIES = 500
const LONGEST_PREFERENCE = 15
// A CSRF token grants no access by itself, and an agent must be able to read it from a form.
const NAMES_SESSION = /^(?!.*[cx]srf).*(auth|jwt|key|sess|sid$|token)/i

export const isOversized = ({ name, value }: Pick<Cookie, 'name' | 'value'>) =>
  Buffer.byteLength(name + value) > MAX_COOKIE_BYTES

export const unexpired = (cookies: readonly Cookie[], time: number): Cookie[] =>
  cookies.filter(({ expiresAt = Infinity }) => expiresAt > time)

/** Without the storage token, for whatever must hold real cookies alone. */
export const withoutToken = (cookies: readonly Cookie[]): Cookie[] =>
  cookies.filter(({ tokenFor }) => !tokenFor)

export const isWithin = (host: string, domain: string) => domainMatch(host, domain, false) === true

/** Such as `com` or `github.io`, under which the sites have nothing in common. */
export const isPublicSuffix = (domain: string) =>
  !getPublicSuffix(domain, { allowSpecialUseDomain: true, ignoreError: true })

/** Whether a browser would send it to one of the site's hosts. */
export function belongsTo(site: Site, cookie: Pick<Cookie, 'domain' | 'hostOnly'>): boolean {
  const { domain, hostOnly } = cookie
  const declared = domainsOf(site)
  if (declared.some((own) => isWithin(domain, own))) return true
  return !hostOnly && declared.some((own) => isWithin(own, domain)) && !isPublicSuffix(domain)
}

/** Narrows a parent domain's cookie to the site, so that it is not sent to the site's siblings. */
export function confineTo(site: Site, cookie: Cookie): Cookie[] {
  const declared = domainsOf(site)
  if (declared.some((own) => isWithin(cookie.domain, own))) return [cookie]
  return declared
    .filter((own) => !cookie.hostOnly && isWithin(own, cookie.domain))
    .map((domain) => ({ ...cookie, domain }))
}

/** The values that may be credentials, in the spellings that a site may echo. */
export function secretValues(cookies: readonly Cookie[]): string[] {
  const candidates = cookies
    // Most cookies that page script can read hold ids and preferences, which replies repeat.
    .filter(({ name, httpOnly }) => httpOnly !== false || NAMES_SESSION.test(name))
    // A site generates its session ids, so a short word is a preference whatever its name.
    .filter(({ value }) => value.length > LONGEST_PREFERENCE || !isPlainText(value))
  const tokens = cookies.flatMap(({ tokenFor, value }) => (tokenFor ? credentialParts(value) : []))
  return [...new Set([...secretsIn(candidates.map(({ name, value }) => [name, value])), ...tokens])]
}
