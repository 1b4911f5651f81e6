import type { Fetch } from '@workbench/common'
import type { Connection, Definition } from '@workbench/core'
import { coversOrigin, createHostList } from '@workbench/egress'

/** One hop each. A URL that a plugin chose is `trusted`; one that a response chose is not. */
export interface Network {
  trusted: Fetch
  publicOnly: Fetch
}

/** A member chose the addresses in their own definition, so none of them is trusted. */
export const networkFor = ({ trust }: Pick<Definition, 'trust'>, network: Network): Network =>
  trust === 'operator' ? network : { trusted: network.publicOnly, publicOnly: network.publicOnly }

export interface DestinationOptions {
  /** An admin may type a private host into a connection's fields. Nobody is one by default. */
  isAdmin?(userId: string): Promise<boolean>
}

export interface Destinations {
  allowedHosts?: string[]
  allowedOrigins?: string[]
  plainHttpOrigins?: string[]
  fetch: Fetch
  redirectFetch: Fetch
}

const FIELD = /\{([\w.-]+)\}/g
/** A host typed without its scheme. A dot or a port tells it from any other word. */
const BARE_ADDRESS = /^[^\s@/.:]+[.:][^\s@/]+(\/\S*)?$/

/**
 * Where a connection's credential may go, and by which network. `listed` are the manifest's hosts.
 * Without them, it is the origins in the plugin's code, and those that were entered.
 */
export function destinationsOf(
  definition: Definition,
  { ownerId, config }: Pick<Connection, 'ownerId' | 'config'>,
  hosts: { listed: string[] | undefined; extra?: string[] },
  network: Network,
  { isAdmin }: DestinationOptions,
): Destinations {
  const { writtenOrigins = [], pinnedOrigins, auth } = definition
  const { trusted, publicOnly } = networkFor(definition, network)
  const { listed, extra = [] } = hosts
  // A manifest that signs in over plain http may call that origin the same way.
  const isPlainOAuth = auth.type === 'oauth2' && /^http:/i.test(auth.tokenUrl)
  const plainHttpOrigins = pinnedOrigins ?? (isPlainOAuth ? [auth.tokenUrl] : undefined)
  if (listed || pinnedOrigins) {
    return {
      allowedHosts: listed && [...listed, ...extra],
      allowedOrigins: pinnedOrigins,
      plainHttpOrigins,
      fetch: trusted,
      redirectFetch: publicOnly,
    }
  }
  const written = writtenOrigins.filter((origin) => !origin.includes('{'))
  const templates = writtenOrigins.filter((origin) => origin.includes('{'))
  const entered = [
    ...templates.map((template) => template.replace(FIELD, (_, key: string) => config[key] ?? '')),
    ...Object.values(config).flatMap(addressesIn),
  ].flatMap((address) => originOf(address) ?? [])

  return {
    allowedHosts: extra,
    allowedOrigins: [...new Set([...written, ...entered])],
    plainHttpOrigins,
    async fetch(target, init) {
      const url = new URL(target)
      const isPluginChoice = coversOrigin(written, url) || createHostList(extra).allows(url)
      return (isPluginChoice || (await isAdmin?.(ownerId)) ? trusted : publicOnly)(target, init)
    },
    redirectFetch: publicOnly,
  }
}

function addressesIn(value: string): string[] {
  if (/^https?:/i.test(value)) return [value]
  return BARE_ADDRESS.test(value) ? [`https://${value}`, `http://${value}`] : []
}

function originOf(address: string): string | undefined {
  const url = URL.parse(address.replace(/:\*$/, ''))
  if (!url || !address.endsWith(':*')) return url?.origin
  return `${url.protocol}//${url.hostname}:*`
}
