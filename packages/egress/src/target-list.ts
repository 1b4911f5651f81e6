import { isIP } from 'node:net'
import ipaddr from 'ipaddr.js'
import { type Address, parseAddress } from './address-class.ts'
import {
  canonicalHost,
  coversHost,
  coversPort,
  invalidEntry,
  parseHostEntry,
} from './host-entry.ts'

const RANGE = /^([^/]+)\/(\d+)$/

/** Whether a target is among hosts, `host:port`s and CIDR ranges. With no address, by name alone. */
export function createTargetList(list: readonly string[]) {
  // A list typed with a trailing comma has a blank entry.
  const entries = list.map((entry) => entry.trim()).filter(Boolean)
  const ranges = entries.filter((entry) => RANGE.test(entry)).map(parseRange)
  const hosts = entries.filter((entry) => !RANGE.test(entry)).map(parseHostEntry)

  const hasHost = (host: string, port: number) =>
    hosts.some((entry) => coversPort(entry, port) && coversHost(entry, canonicalHost(host)))

  return (target: { host: string; port: number; address?: string }): boolean => {
    if (hasHost(target.host, target.port)) return true
    if (target.address === undefined) return false
    const address = parseAddress(target.address)
    return (
      ranges.some((range) => isWithin(address, range)) || hasHost(address.toString(), target.port)
    )
  }
}

function parseRange(entry: string): [Address, number] {
  const [, base = ''] = RANGE.exec(entry) ?? []
  if (isIP(base) === 0 || !ipaddr.isValidCIDR(entry)) {
    throw invalidEntry(entry, 'write a range such as 10.0.0.0/8 or fd00::/8')
  }
  return ipaddr.parseCIDR(entry)
}

function isWithin(address: Address, [base, bits]: [Address, number]): boolean {
  return address.kind() === base.kind() && address.match(base, bits)
}
