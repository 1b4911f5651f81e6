import { isIP, isIPv4, isIPv6 } from 'node:net'
import { CodedError } from '@workbench/common'

/** One line of a host list. */
export interface HostEntry {
  /** As `canonicalHost` spells it. */
  host: string
  isAddress: boolean
  /** Any port, when absent. */
  port: number | undefined
  /** It was written with `http://`. */
  plainHttp: boolean
}

const ENTRY = /^(?:(https?):\/\/)?(?:\*?\.)?(\[[^\]]+\]|[^\s:/\\?#@*,]+)(?::(\d+))?\/?$/i
const DNS_NAME = /^[\w-]+(\.[\w-]+)*$/

const isHost = (host: string) => isIP(host) !== 0 || DNS_NAME.test(host)

/** The URL parser also takes a placeholder, such as `{team}.example.com`, and an empty label. */
export const hasValidHost = (url: URL): boolean => isHost(hostOf(url))

export function parseHostEntry(entry: string): HostEntry {
  const text = entry.trim()
  const [, scheme, name = '', digits] = ENTRY.exec(isIPv6(text) ? `[${text}]` : text) ?? []
  const host = canonicalHost(name)
  const port = digits === undefined ? undefined : Number(digits)
  const isAddress = isIP(host) !== 0

  if (!isHost(host)) {
    throw invalidEntry(entry, 'write a host, such as example.com or example.com:8443')
  }
  // A URL reads `10.1` as 10.0.0.1 and `010.0.0.1` as 8.0.0.1, which the writer hardly meant.
  if (isIPv4(host) && host !== name) {
    throw invalidEntry(entry, 'write an IPv4 address as four numbers with no leading zeros')
  }
  if (port !== undefined && (port < 1 || port > 65_535)) {
    throw invalidEntry(entry, 'a port runs from 1 to 65535')
  }
  return { host, isAddress, port, plainHttp: scheme?.toLowerCase() === 'http' }
}

export function invalidEntry(entry: string, advice: string): CodedError {
  return new CodedError('INVALID_HOST', `"${entry}" is not a valid entry: ${advice}.`, {
    details: { entry },
  })
}

/** Lower case and punycode, with no brackets or trailing dot. Empty when it is not a host. */
export function canonicalHost(host: string): string {
  if (/[/\\?#@]/.test(host)) return ''
  const url = URL.parse(`http://${isIPv6(host) ? `[${host}]` : host}`)
  return url ? hostOf(url) : ''
}

export function hostOf({ hostname }: URL): string {
  if (hostname.startsWith('[')) return hostname.slice(1, -1)
  return hostname.endsWith('.') ? hostname.slice(0, -1) : hostname
}

export function portOf(url: { port: string; protocol: string }): number {
  if (url.port) return Number(url.port)
  return url.protocol === 'https:' ? 443 : 80
}

export function coversPort(entry: HostEntry, port: number): boolean {
  return entry.port === undefined || entry.port === port
}

/** A name covers its subdomains; an address covers only itself. */
export function coversHost(entry: HostEntry, host: string): boolean {
  return host === entry.host || (!entry.isAddress && host.endsWith(`.${entry.host}`))
}
