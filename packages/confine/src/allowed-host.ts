import { isIPv4, isIPv6 } from 'node:net'
import { hasValidHost, isLoopback } from '@workbench/egress'
import { invalid } from './errors.ts'

const TYPED =
  /^(?:([a-z][a-z\d+.-]*):\/\/)?(\*?\.)?(\[[^\]]+\]|[^\s:/\\?#@*,]+)(?::(\d+))?([/?#]\S*)?$/i
const WEB_PORTS: Record<string, string> = { http: '80', https: '443' }

/** Reads a host as people type it, a URL included, and gives `host`, `host:port`, `*.domain` or `*`. */
export function parseAllowedHost(text: string): string {
  const typed = text.trim()
  if (typed === '*') return typed
  if (typed.includes('@')) throw invalid('An allowed host has no user or password. Leave them out.')
  const refuse = (advice: string) => invalid(`"${typed}" cannot be an allowed host: ${advice}.`)

  const [, scheme = '', wildcard, name = '', digits, path = ''] =
    TYPED.exec(isIPv6(typed) ? `[${typed}]` : typed) ?? []
  const url = URL.parse(`http://${name}`)
  if (!url || !hasValidHost(url)) {
    throw refuse('write one host, such as api.example.com or localhost:5432')
  }
  const host = url.hostname.replace(/\.$/, '')
  const isAddress = isIPv4(host) || host.startsWith('[')
  // A URL reads `10.1` as 10.0.0.1, and `5432` as an address too.
  if (isIPv4(host) && host !== name) throw refuse('write a name, or an address as four numbers')
  if (isAddress && (wildcard || (!scheme && /^\/\d+$/.test(path)))) {
    throw refuse('list each address, and not a range')
  }
  if (host === '0.0.0.0' || host === '[::]') throw refuse('write localhost and the port')

  const port = digits ?? (isLoopback(url) ? WEB_PORTS[scheme.toLowerCase()] : undefined)
  if (port === undefined && isLoopback(url)) {
    throw refuse(`add the port, as in ${host}:3000, so that this machine's other ports stay closed`)
  }
  if (port !== undefined && (Number(port) < 1 || Number(port) > 65_535)) {
    throw refuse('a port runs from 1 to 65535')
  }
  return `${wildcard ? '*.' : ''}${host}${port === undefined ? '' : `:${Number(port)}`}`
}
