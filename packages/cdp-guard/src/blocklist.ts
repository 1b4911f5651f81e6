import { isIP } from 'node:net'
import { CodedError } from '@workbench/common'
import { bracketed, endpointOf } from './addresses.ts'

/** Gives the `HOST_NOT_ALLOWED` for a host that is blocked, however it is spelt. */
export type Blocklist = (host: string, port?: number) => CodedError | undefined

/** Gives the list as it is now. It gives the same object for as long as nothing has changed. */
export type BlocklistSource = () => Blocklist | Promise<Blocklist>

const MAX_NAME_LENGTH = 253
const DOMAIN = /^[\w-]{1,63}(\.[\w-]{1,63})*$/
const MAPPED_IPV4 = /^::ffff:([\da-f]+):([\da-f]+)$/
const HAS_SCHEME = /^[a-z][a-z\d+.-]*:[/\\]/i

/** A host in its one spelling: lower case, punycode, no last dot, and an IPv4 address as such. */
function canonical(text: string): string | undefined {
  const url = URL.parse(`http://${bracketed(text)}`)
  if (!url) return undefined
  const { host } = endpointOf(url)
  const [, high, low] = MAPPED_IPV4.exec(host) ?? []
  if (high && low) return canonical(`0x${high}${low.padStart(4, '0')}`)
  return host.replace(/(?<!\.)\.+$/, '')
}

/** The domain or address in what a person typed or pasted. Throws `INVALID_HOST`. */
export function parseDomain(entry: string): string {
  const text = entry.trim()
  const authority = HAS_SCHEME.test(text) ? (URL.parse(text)?.host ?? '') : text
  const host = canonical(authority.replace(/^\*?\./, '')) ?? ''
  // As a URL, a range would be read as its first address alone.
  const isRange = isIP(host) && /^[^/]+\/\d+$/.test(text)
  if (!isRange && host.length <= MAX_NAME_LENGTH && (isIP(host) || DOMAIN.test(host))) return host
  throw new CodedError(
    'INVALID_HOST',
    `"${text.slice(0, 100)}" is not a domain. Write one such as example.com, or paste a page's address.`,
  )
}

/** Blocks each domain with its subdomains, on every port. Throws `INVALID_HOST` for a bad entry. */
export function createBlocklist(entries: readonly string[]): Blocklist {
  const domains = new Set(entries.map(parseDomain))

  return (host, port) => {
    if (domains.size === 0) return undefined
    const name = canonical(host) ?? ''
    // Only the end of a name can match, and a page chooses how long the name is.
    const labels = name.slice(-MAX_NAME_LENGTH - 2).split('.')
    const suffixes = isIP(name) ? [name] : labels.map((_, at) => labels.slice(at).join('.'))
    const domain = suffixes.find((suffix) => domains.has(suffix))
    if (!domain) return undefined
    const covered = domain === name ? '' : ' and its subdomains'
    const message = `An admin has blocked ${domain}${covered}. Only an admin can unblock it.`
    const details = { host, ...(port && { port }), reason: 'blocked-by-admin' }
    return new CodedError('HOST_NOT_ALLOWED', message, { details })
  }
}
