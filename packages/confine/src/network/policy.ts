import { isIPv6, type Socket } from 'node:net'
import { createQueue } from '@workbench/common'
import {
  type AddressRule,
  createAddressRule,
  createHostList,
  dialChecked,
  hasValidHost,
  systemResolve,
} from '@workbench/egress'
import type { TiedSecret } from '../placeholders.ts'
import type { RunnerOptions } from '../types.ts'

/** A program that asks for `localhost` connects to one of the addresses, so they count as one host. */
const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '::1']

/** A host is a name in lower case, or an address with no brackets. */
export interface Destination {
  host: string
  port: number
}

export interface Route extends Destination {
  /** An admin listed it, so it may be private. */
  isListed: boolean
  secrets: TiedSecret[]
}

export interface Policy {
  /** Whether every public address is allowed. */
  isOpen: boolean
  /** The listed hosts, those of tied secrets included. */
  entries: string[]
  /** Whether some port of this name may be allowed. */
  knowsName(name: string): boolean
  /** Undefined if the list rules it out. An unlisted route's address is still to be checked. */
  routeTo(destination: Destination): Route | undefined
  /** `isWanted` is asked after any wait, so that no work is done for a client that has left. */
  dial(route: Route, secure: boolean, isWanted: () => boolean): Promise<Socket>
}

export const authorityOf = ({ host, port }: Destination) =>
  `${isIPv6(host) ? `[${host}]` : host}:${port}`

/** Reads `host[:port]`, as a Host header or a CONNECT request has it. */
export function parseDestination(authority: string, defaultPort: number): Destination | undefined {
  const [, name, port = defaultPort] =
    /^([\w.-]+|\[[\da-f:.]+\])(?::([1-9]\d*))?$/i.exec(authority) ?? []
  const url = name && name.length <= 255 ? URL.parse(`http://${name}:${port}`) : null
  if (!url || !hasValidHost(url)) return undefined
  const host = url.hostname.replace(/^\[|\]$|\.$/g, '')
  // Some resolvers send these names to the network, where they could carry data out.
  return { host: host.endsWith('.localhost') ? 'localhost' : host, port: Number(port) }
}

export const spellingsOf = (host: string) =>
  LOOPBACK_NAMES.includes(host) ? [host, ...LOOPBACK_NAMES] : [host]

export const isSameDestination = (a: Destination, b: Destination) =>
  a.port === b.port && spellingsOf(a.host).includes(b.host)

export const urlOf = (destination: Destination) => new URL(`http://${authorityOf(destination)}`)

export const NOT_LISTED = "It is not among the server's allowed hosts."
const NOT_PUBLIC = "It is not a public address, and is not among the server's allowed hosts."

const anyAddress: AddressRule = () => ({ allowed: true })

export function createPolicy(
  allowHosts: string[],
  tied: TiedSecret[],
  egress: RunnerOptions['egress'],
): Policy {
  const { resolve = systemResolve } = egress
  const isOpen = allowHosts.length === 0 || allowHosts.includes('*')
  const entries = [...allowHosts.filter((it) => it !== '*'), ...tied.flatMap(({ hosts }) => hosts)]
  const listed = createHostList(entries)
  const names = createHostList(entries.map((entry) => entry.replace(/:\d+$/, '')))
  const ties = tied.map((secret) => ({ secret, hosts: createHostList(secret.hosts) }))
  const publicRule = createAddressRule(egress.allowHosts ?? [])
  const publicAddress: AddressRule = (target) => {
    const verdict = publicRule(target)
    return verdict.allowed ? verdict : { ...verdict, message: NOT_PUBLIC }
  }
  // Node runs two look-ups at a time for the whole process, so a sandbox may hold only one of them.
  const lookUps = createQueue()

  return {
    isOpen,
    entries,
    knowsName: (host) => isOpen || names.allows(urlOf({ host, port: 80 })),

    routeTo({ host: asked, port }) {
      const spellings = spellingsOf(asked).map((host) => ({ host, url: urlOf({ host, port }) }))
      const found =
        spellings.find(({ url }) => ties.some(({ hosts }) => hosts.allows(url))) ??
        spellings.find(({ url }) => listed.allows(url))
      if (found) {
        const secrets = ties.filter(({ hosts }) => hosts.allows(found.url)).map((tie) => tie.secret)
        return { host: found.host, port, isListed: true, secrets }
      }
      if (!isOpen) return undefined
      // EGRESS_ALLOW_HOSTS may list this machine by name, or by address.
      const isByName =
        spellings.length > 1 && publicRule({ host: 'localhost', port, address: '::1' }).allowed
      return { host: isByName ? 'localhost' : asked, port, isListed: false, secrets: [] }
    },

    dial: ({ host, port, isListed }, secure, isWanted) =>
      dialChecked(
        isListed ? anyAddress : publicAddress,
        { host, port, secure },
        {
          ...egress,
          resolve: (name) => lookUps(async () => (isWanted() ? resolve(name) : [])),
        },
      ),
  }
}
