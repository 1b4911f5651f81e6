import type { Cookie } from './cookie.ts'
import { canonical, type Site, siteUrl } from './site.ts'

/** The entry that keeps a storage token among a login's cookies. None if the site has no such token. */
export function tokenEntries(site: Site, token: string | undefined): Cookie[] {
  if (!site.storageToken || !token) return []
  const { origin, hostname } = siteUrl(site, '/')
  const domain = canonical(hostname)
  const name = site.storageToken.key
  return [
    { name, value: token, domain, hostOnly: true, path: '/', secure: false, tokenFor: origin },
  ]
}

/** The storage token, if it came from `origin`, which is the site's own by default. */
export function tokenOf(site: Site, cookies: readonly Cookie[], origin?: string) {
  const wanted = site.storageToken && (origin ?? siteUrl(site, '/').origin)
  return wanted && cookies.find(({ tokenFor }) => tokenFor === wanted)?.value
}

/** The header that carries the site's storage token, and the text that goes before the token. */
export function tokenHeaderOf({ storageToken }: Site): { name: string; start: string } {
  const name = storageToken?.header?.toLowerCase() ?? 'authorization'
  const prefix = storageToken?.prefix ?? (name === 'authorization' ? 'Bearer' : '')
  return { name, start: prefix && `${prefix} ` }
}

/** The token in a value of that header, as in a request that was copied from a browser. */
export function tokenInHeader(site: Site, value: string): string | undefined {
  const { start } = tokenHeaderOf(site)
  const hasPrefix = value.toLowerCase().startsWith(start.toLowerCase())
  return (hasPrefix && value.slice(start.length).trim()) || undefined
}
