import { codeOf } from '@workbench/common'
import { Agent } from 'undici'
import { type AddressRule, createAddressRule } from './address-rule.ts'
import { admittedAddresses, createConnector } from './connector.ts'
import { type Dial, type Resolve, systemDial, systemResolve } from './dial.ts'
import { canonicalHost, coversPort, hostOf, parseHostEntry, portOf } from './host-entry.ts'
import type { OutboundProxy } from './outbound-proxy.ts'
import type { EgressFetch } from './request.ts'
import { singleHopFetch } from './single-hop.ts'

export interface EgressOptions {
  /** What `publicOnly` may reach besides public addresses: hosts, `host:port` and CIDR ranges. */
  allowHosts?: readonly string[]
  /** Counted after decompression. 32 MiB by default. */
  maxResponseBytes?: number
  resolve?: Resolve
  dial?: Dial
  /** Opens the connections in place of `dial`. */
  proxy?: OutboundProxy | undefined
}

/** Fetches that never follow a redirect, so that the caller can check each hop. */
export interface Egress {
  /** Reaches any address. For URLs from plugin code or an admin. */
  trusted: EgressFetch
  /** Reaches public addresses and `allowHosts`. For URLs from anyone else. */
  publicOnly: EgressFetch
  /** As `publicOnly`, plus exactly these hosts or `host:port`s, without their subdomains. */
  publicOr(hosts: readonly string[]): EgressFetch
  /**
   * Rejects with `HOST_NOT_ALLOWED` where `publicOnly` would now, and opens no socket. A name that
   * does not resolve passes, since the network may be down for a moment.
   */
  checkPublic(url: URL): Promise<void>
  /** Closes every connection. Requests in flight fail. */
  close(): Promise<void>
}

/** Providers' cookies and security policies can outgrow Node's 16 KiB. */
const MAX_HEADER_BYTES = 64 * 1024

export function createEgress(options: EgressOptions = {}): Egress {
  const { allowHosts = [], maxResponseBytes = 32 * 2 ** 20 } = options
  const { resolve = systemResolve, dial = systemDial, proxy } = options
  const publicRule = createAddressRule(allowHosts)
  const agents: Agent[] = []
  const widened = new Map<string, EgressFetch>()

  // A rule is checked when a socket opens, so a socket must never serve another rule.
  function createFetchFor(rule: AddressRule): EgressFetch {
    const connect = createConnector(rule, { resolve, dial, proxy })
    const agent = new Agent({ connect, maxHeaderSize: MAX_HEADER_BYTES })
    agents.push(agent)
    return singleHopFetch(agent, maxResponseBytes)
  }

  return {
    trusted: createFetchFor(() => ({ allowed: true })),
    publicOnly: createFetchFor(publicRule),

    publicOr(hosts) {
      const key = JSON.stringify(hosts.toSorted())
      const fetch = widened.get(key) ?? createFetchFor(alsoAdmitting(hosts, publicRule))
      widened.set(key, fetch)
      return fetch
    },

    async checkPublic(url) {
      const route = { host: hostOf(url), port: portOf(url), secure: url.protocol === 'https:' }
      if (proxy?.takesName(route)) return
      await admittedAddresses(publicRule, resolve, route).catch((error) => {
        if (codeOf(error) === 'HOST_NOT_ALLOWED') throw error
      })
    },

    async close() {
      await Promise.all(agents.map((agent) => agent.destroy()))
    },
  }
}

function alsoAdmitting(hosts: readonly string[], rule: AddressRule): AddressRule {
  const entries = hosts.map(parseHostEntry)
  return (target) => {
    const host = canonicalHost(target.host)
    const admitted = entries.some((entry) => entry.host === host && coversPort(entry, target.port))
    return admitted ? { allowed: true } : rule(target)
  }
}
