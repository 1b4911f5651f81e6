import { isWithin } from '../cookie.ts'
import { canonical, domainsOf, type Site, siteUrl } from '../site.ts'
import { tokenEntries, tokenHeaderOf, tokenInHeader } from '../token.ts'
import { type Entry, invalid } from './entry.ts'
import { headerEntries } from './header.ts'

/** A request that a person copied from the browser's developer tools. */
export interface CopiedRequest {
  /** Absent in a list of headers, where `Host` may say where it went. Empty if a command has none. */
  url?: string
  headers: [name: string, value: string][]
}

const MAX_REQUESTS = 1000

const valuesOf = ({ headers }: CopiedRequest, wanted: string) =>
  headers.flatMap(([name, value]) => (name.trim().toLowerCase() === wanted ? value.trim() : []))

function addressOf(site: Site, request: CopiedRequest): URL {
  const own = siteUrl(site, '/')
  const [host = own.host] = [...valuesOf(request, 'host'), ...valuesOf(request, ':authority')]
  const url = URL.parse(request.url ?? `${own.protocol}//${host}`)
  if (url) return url
  throw invalid('This request has no address that starts with https:// or http://. Copy all of it.')
}

/** None unless the token is from the site's own origin, since any other's is another service's. */
export function storageEntries(site: Site, origin: unknown, token: unknown): Entry[] {
  if (origin !== siteUrl(site, '/').origin || typeof token !== 'string') return []
  return tokenEntries(site, token).map((it) => ({ ...it, place: 'The token', read: () => it }))
}

function entriesOf(site: Site, request: CopiedRequest, url: URL, domain: string): Entry[] {
  const cookies = headerEntries([`Cookie: ${valuesOf(request, 'cookie').join(';')}`], domain)
  const [header] = valuesOf(request, tokenHeaderOf(site).name)
  return [...storageEntries(site, url.origin, header && tokenInHeader(site, header)), ...cookies]
}

/** The session in the site's last request that has one: its cookies, and its storage token. */
export function requestEntries(site: Site, requests: CopiedRequest[]): Entry[] {
  if (requests.length > MAX_REQUESTS) {
    throw invalid(`This is over the limit of ${MAX_REQUESTS} requests. Copy just one.`)
  }
  const domains = domainsOf(site)
  const addressed = requests.map((request) => {
    const url = addressOf(site, request)
    return { request, url, domain: domains.find((it) => isWithin(canonical(url.hostname), it)) }
  })
  if (!addressed.some((it) => it.domain)) {
    const host = addressed[0]?.url.hostname.slice(0, 100)
    throw invalid(
      `This request went to ${host}, so its cookies are not those of ${domains.join(' or ')}. Copy a request to ${site.targetDomain}.`,
    )
  }
  const found = addressed
    .map(({ request, url, domain }) => (domain ? entriesOf(site, request, url, domain) : []))
    .filter((entries) => entries.length > 0)
  const best =
    found.findLast(([first]) => first?.read().tokenFor) ??
    found.findLast(([first]) => first?.domain === domains[0]) ??
    found.at(-1)
  if (best) return best
  const token =
    site.storageToken &&
    `, and no ${tokenHeaderOf(site).name} header for ${siteUrl(site, '/').origin}`
  throw invalid(
    `This request has no Cookie header${token ?? ''}. Copy one that the page made after you logged in.`,
  )
}

const HEADER_LINE = /^(:?[\w-]+)\s*:\s*(.*)$/

/** A request's headers as text. Chrome copies a name and its value as two lines. */
export function headerLinesRequest(site: Site, lines: string[]): CopiedRequest | undefined {
  const token = site.storageToken && tokenHeaderOf(site).name
  const wanted = ['cookie', 'host', ':authority', token]
  const headers = lines.flatMap((line, index): CopiedRequest['headers'] => {
    const [, name = line, value] = HEADER_LINE.exec(line) ?? []
    const lower = name.toLowerCase()
    return wanted.includes(lower) ? [[lower, value || (lines[index + 1] ?? '')]] : []
  })
  return headers.some(([name]) => name !== 'cookie') ? { headers } : undefined
}
