import { isIP } from 'node:net'
import { type AddressClass, classifyAddress } from './address-class.ts'
import { createTargetList } from './target-list.ts'

export interface Target {
  /** The name or IP literal that was asked for. */
  host: string
  port: number
  /** The IP address that the socket would connect to. */
  address: string
}

export type Verdict =
  { allowed: true } | { allowed: false; reason: Exclude<AddressClass, 'public'>; message: string }

export type AddressRule = (target: Target) => Verdict

/**
 * Admits public addresses, and what `allow` lists: hosts, `host:port` and CIDR ranges.
 * Throws `INVALID_HOST`, naming the entry, for anything else.
 */
export function createAddressRule(allow: readonly string[]): AddressRule {
  const isListed = createTargetList(allow)

  return (target) => {
    const reason = classifyAddress(target.address)
    if (reason === 'public' || isListed(target)) return { allowed: true }

    // The address stays out of the message, or anyone could read the internal DNS through it.
    const host = isIP(target.host) === 6 ? `[${target.host}]` : target.host
    const message =
      `${host} is not a public address (${reason}). ` +
      `To reach it, an admin can add ${host}:${target.port} to EGRESS_ALLOW_HOSTS.`
    return { allowed: false, reason, message }
  }
}
