import { isIP } from 'node:net'
import { CodedError } from '@workbench/common'
import ipaddr from 'ipaddr.js'

export type AddressClass =
  | 'public'
  | 'loopback'
  | 'unspecified'
  | 'private'
  | 'link-local'
  | 'cgnat'
  | 'multicast'
  | 'reserved'

export type Address = ipaddr.IPv4 | ipaddr.IPv6

/** By the range names of ipaddr.js. Every other range it knows counts as reserved. */
const CLASSES: Record<string, AddressClass> = {
  unicast: 'public',
  loopback: 'loopback',
  unspecified: 'unspecified',
  private: 'private',
  uniqueLocal: 'private',
  linkLocal: 'link-local',
  carrierGradeNat: 'cgnat',
  multicast: 'multicast',
}

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3')
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96')
const SIX_TO_FOUR = ipaddr.IPv6.parseCIDR('2002::/16')

/** A mapped, NAT64 or 6to4 address has the class of the IPv4 address inside it. */
export function classifyAddress(ip: string): AddressClass {
  const address = destinationOf(parseAddress(ip))
  const kind = CLASSES[address.range()] ?? 'reserved'
  const unassigned = address instanceof ipaddr.IPv6 && !address.match(GLOBAL_UNICAST)
  return kind === 'public' && unassigned ? 'reserved' : kind
}

/** Drops a zone, and gives a mapped address as the IPv4 address that a socket would reach. */
export function parseAddress(ip: string): Address {
  const version = isIP(ip)
  if (version === 0) throw new CodedError('INVALID_ADDRESS', `"${ip}" is not an IP address.`)
  if (version === 4) return ipaddr.IPv4.parse(ip)
  // ipaddr.js would read `::1.2.3.4` as mapped, which it is not. A URL spells it in hex.
  const { hostname } = new URL(`http://[${ip.replace(/%.*/, '')}]`)
  return ipaddr.process(hostname.slice(1, -1))
}

function destinationOf(address: Address): Address {
  if (address instanceof ipaddr.IPv4) return address
  if (address.match(NAT64)) return new ipaddr.IPv4(address.toByteArray().slice(12))
  if (address.match(SIX_TO_FOUR)) return new ipaddr.IPv4(address.toByteArray().slice(2, 6))
  return address
}
