import ipaddr from 'ipaddr.js'

export interface Arrival {
  socketAddress: string | undefined
  /** The `X-Forwarded-For` header. */
  forwardedFor: string | undefined
  /** How many proxies stand in front of the server. */
  proxies: number
}

/** The key by which a caller is rate-limited: an IPv4 address, or an IPv6 /64. */
export function sourceKey({ socketAddress = '', forwardedFor, proxies }: Arrival): string {
  // Each proxy appends the address it heard from. Anything further left is the caller's own claim.
  const hops = [...(forwardedFor?.split(',') ?? []), socketAddress]
  const caller = hops.at(-1 - proxies) ?? socketAddress
  return networkOf(caller) ?? networkOf(socketAddress) ?? 'unknown'
}

function networkOf(hop: string): string | undefined {
  // Some load balancers add the port: `192.0.2.1:5000`, `[2001:db8::1]:5000`.
  const text = hop.trim().replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2')
  if (!ipaddr.isValid(text)) return undefined
  const address = ipaddr.process(text)
  if (address.kind() === 'ipv4') return address.toString()
  // One subscriber holds a whole /64.
  return `${ipaddr.IPv6.networkAddressFromCIDR(`${address}/64`)}/64`
}
