import { createRefresher } from '@workbench/auth-oauth'
import { type Clock, CodedError, type Fetch } from '@workbench/common'
import type { Connection, ConnectionRef } from '@workbench/core'
import type { EgressFetch } from '@workbench/egress'
import { createSignIns, memoryStore, type SignInStore, type SignIns } from '@workbench/mcp-signins'
import { type FetchesOf, withTimeLimit } from '../servers/addresses.ts'
import { hasCredentials } from '../servers/keys.ts'
import type { Server, Target } from '../servers/server.ts'
import { type SignInStoreOptions, signInStore, toSignIn } from './store.ts'

/** An account's token, and the fetch that may carry it. */
export interface Authorization {
  /** One hop, held to the addresses that this server may have. */
  fetch: EgressFetch
  /** Nothing when the user has not signed in. Rejects with EXPIRED when the sign-in is dead. */
  token(): Promise<string | undefined>
  /** The token to use now that the server has refused `stale`. Rejects with EXPIRED. */
  renew(stale: string): Promise<string>
  /** The server refused a token that was just renewed. */
  rejected(token: string): Promise<void>
}

/** mcp-signins, set up for one server and account at a time. */
export interface Tokens {
  authorizationOf(target: Target): Authorization
  signInsOf(server: Server, ref: ConnectionRef): SignIns
  /** It stores nothing, and gives up on a slow vendor. */
  dryRunOf(server: Server): SignIns
  /** Revokes a deleted connection's tokens, and cancels a sign-in that would bring it back. */
  revoke(server: Server, connection: Connection): Promise<void>
  /** Lets a refresh that has outlived its call store its token. */
  close(): Promise<void>
}

export interface SignInUrls {
  callback: string
  /** Where the client ID metadata document is served, if vendors can fetch it. */
  clientMetadata?: string
  /** A server's page in the portal. */
  page(name: string): string
}

export interface TokensOptions extends SignInStoreOptions {
  fetchesOf: FetchesOf
  urls: SignInUrls
  now?: Clock
}

const NO_TOKEN: Omit<Authorization, 'fetch'> = {
  token: async () => undefined,
  renew: () => Promise.reject(new CodedError('NOT_SIGNED_IN', 'There is no token to renew.')),
  rejected: async () => {},
}

export function createTokens(options: TokensOptions): Tokens {
  const { fetchesOf, urls, leases, now } = options
  const refresher = createRefresher({ leases, now })

  const over = (store: SignInStore, fetch: Fetch) =>
    createSignIns({
      store,
      fetch,
      callback: { url: urls.callback },
      clientMetadataUrl: urls.clientMetadata,
      signInUrl: urls.page,
      refresher,
      now,
    })
  const signInsOf = (server: Server, ref: ConnectionRef) =>
    over(signInStore(options, ref), fetchesOf(server).encrypted)

  return {
    signInsOf,
    dryRunOf: (server) => over(memoryStore(), withTimeLimit(fetchesOf(server).encrypted)),
    close: refresher.settled,

    authorizationOf({ server, connection }) {
      const { name, spec } = server
      const { plain, encrypted } = fetchesOf(server)
      if (!connection) return { fetch: hasCredentials(spec) ? encrypted : plain, ...NO_TOKEN }
      // Most lookups, such as a search's, send nothing.
      let made: SignIns | undefined
      const signIns = () => (made ??= signInsOf(server, connection))
      return {
        fetch: encrypted,
        token: () => signIns().token(name, spec.url),
        renew: (stale) => signIns().renew(name, stale, spec.url),
        rejected: (token) => signIns().rejected(name, token),
      }
    },

    async revoke(server, connection) {
      // Its row is gone, so the sign-out works on a copy in memory.
      const { signIns } = memoryStore()
      await signIns.put(server.name, toSignIn(connection))
      const store = { ...signInStore(options, connection), signIns }
      await over(store, fetchesOf(server).encrypted).signOut(server.name)
    },
  }
}
