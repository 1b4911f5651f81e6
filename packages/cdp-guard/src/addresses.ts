import { BlockList, isIPv6 } from 'node:net'
import { networkInterfaces } from 'node:os'

export interface Endpoint {
  host: string
  port: number
}

const familyOf = (address: string) => (isIPv6(address) ? 'ipv6' : 'ipv4')

const LOOPBACK = new BlockList()
LOOPBACK.addSubnet('127.0.0.0', 8)
LOOPBACK.addAddress('::1', 'ipv6')

export function isLoopback(address: string): boolean {
  return LOOPBACK.check(address, familyOf(address))
}

/** Compares by value, so `::ffff:7f00:1` is among `127.0.0.1`. */
export function isAmong(address: string, addresses: readonly string[]): boolean {
  const list = new BlockList()
  for (const listed of addresses) list.addAddress(listed, familyOf(listed))
  return list.check(address, familyOf(address))
}

/** Whether a socket to this address stays on this machine, as one to 0.0.0.0 does. */
export function isLocal(address: string): boolean {
  if (isLoopback(address)) return true
  const interfaces = Object.values(networkInterfaces()).flatMap((entries) => entries ?? [])
  return isAmong(address, ['0.0.0.0', '::', ...interfaces.map((entry) => entry.address)])
}

/** Where a browser connects for this URL. An IPv6 host has no brackets. */
export function endpointOf({ hostname, port, protocol }: URL): Endpoint {
  const defaultPort = protocol === 'https:' || protocol === 'wss:' ? 443 : 80
  return { host: hostname.replace(/^\[|\]$/g, ''), port: port ? Number(port) : defaultPort }
}

export function bracketed(host: string): string {
  return isIPv6(host) ? `[${host}]` : host
}

export function formatEndpoint({ host, port }: Endpoint): string {
  return `${bracketed(host)}:${port}`
}
