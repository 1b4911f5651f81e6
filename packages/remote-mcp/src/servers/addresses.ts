import { CodedError, type Fetch } from '@workbench/common'
import { type Egress, type EgressFetch, isEncryptedOrLocal } from '@workbench/egress'
import { hasCredentials } from './keys.ts'
import type { Server, ServerSpec } from './server.ts'

/** Someone is waiting, and an MCP client gives up on a request after 60 s. */
const TIME_LIMIT_MS = 10_000

const unencrypted = ({ host }: URL) =>
  new CodedError(
    'HOST_NOT_ALLOWED',
    `Credentials would travel unencrypted to ${host}. Use https. Only a server that an admin added with an http URL may do without.`,
    { details: { host, reason: 'plain-http' } },
  )

/** Refuses early what each connection would refuse later. */
export async function requireAllowedAddress(
  server: ServerSpec,
  egress: Pick<Egress, 'checkPublic'>,
) {
  const url = new URL(server.url)
  await egress.checkPublic(url)
  const isConfidential = server.app !== undefined || hasCredentials(server)
  if (isConfidential && !isEncryptedOrLocal(url)) throw unencrypted(url)
}

/** Each sends one hop, to the addresses that a server, its metadata and its redirects may have. */
export interface ServerFetches {
  /** For requests that carry no credential. */
  plain: EgressFetch
  /** For those that do, and for every step of a sign-in. */
  encrypted: EgressFetch
}

export type FetchesOf = (server: Server) => ServerFetches

export function createFetches(egress: Pick<Egress, 'publicOnly' | 'publicOr'>): FetchesOf {
  const made = new WeakMap<Server, ServerFetches>()

  function make({ spec, trust }: Server): ServerFetches {
    const own = new URL(spec.url)
    const isTrusted = trust === 'operator'
    const fetch = isTrusted ? egress.publicOr([own.hostname]) : egress.publicOnly
    const httpHost = isTrusted && own.protocol === 'http:' ? own.hostname : undefined
    return {
      // Nearly every request goes to the server's own URL, which is already parsed.
      plain: (address, init) => fetch(address === spec.url ? own : address, init),
      async encrypted(address, init) {
        const url = address === spec.url ? own : new URL(address)
        if (!isEncryptedOrLocal(url) && url.hostname !== httpHost) throw unencrypted(url)
        return fetch(url, init)
      },
    }
  }

  return (server) => {
    const fetches = made.get(server) ?? make(server)
    made.set(server, fetches)
    return fetches
  }
}

/** A fetch whose requests share one time limit, counted from now. */
export function withTimeLimit(fetch: Fetch): Fetch {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS)
  return (url, init) => fetch(url, { ...init, signal })
}

/** A first guess at the transport, until the server has answered. */
export const looksLikeSse = (url: string) => /\/sse\/?$/.test(new URL(url).pathname)
