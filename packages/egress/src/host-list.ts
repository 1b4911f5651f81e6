import { isIP } from 'node:net'
import { parseAddress } from './address-class.ts'
import { coversHost, coversPort, hostOf, parseHostEntry, portOf } from './host-entry.ts'

export interface HostList {
  /** Whether the URL's host and port are listed, over http or https. */
  allows(url: URL): boolean
  /** Whether the host is loopback, or listed with `http://` for this port. */
  allowsPlainHttp(url: URL): boolean
}

/** Throws `INVALID_HOST`, naming the entry, for one that is not a host. */
export function createHostList(entries: readonly string[]): HostList {
  const listed = entries.map(parseHostEntry)

  return {
    allows(url) {
      if (url.protocol !== 'https:' && url.protocol !== 'http:') return false
      const host = hostOf(url)
      const port = portOf(url)
      return listed.some((entry) => coversHost(entry, host) && coversPort(entry, port))
    },

    allowsPlainHttp(url) {
      const host = hostOf(url)
      const port = portOf(url)
      const declared = listed.some(
        (entry) => entry.plainHttp && coversHost(entry, host) && (entry.port ?? 80) === port,
      )
      return declared || isLoopback(url)
    },
  }
}

/** Names under `.localhost` do not count, since some resolvers send them to the network. */
export function isLoopback(url: URL): boolean {
  const host = hostOf(url)
  if (host === 'localhost') return true
  return isIP(host) !== 0 && parseAddress(host).range() === 'loopback'
}

/** Whether a credential sent there stays off the network, or crosses it encrypted. */
export const isEncryptedOrLocal = (url: URL): boolean =>
  url.protocol === 'https:' || isLoopback(url)
