import { apiKeyFetch, splitValues } from '@workbench/auth-apikey'
import type { Fetch } from '@workbench/common'
import type { AuthMode } from './mode.ts'
import { isTypedHost } from './typed-host.ts'

/** One hop each. A URL that a plugin chose is `trusted`; one that a response chose is not. */
export interface Network {
  trusted: Fetch
  publicOnly: Fetch
}

export interface ApiKeyModeOptions {
  /** An admin may type a private host into a connection's fields. Nobody is one by default. */
  isAdmin?(userId: string): Promise<boolean>
}

export function apiKeyMode(network: Network, { isAdmin }: ApiKeyModeOptions = {}): AuthMode {
  return {
    fromValues: ({ auth }, values) =>
      auth.type === 'apikey' ? { kind: 'apikey', ...splitValues(auth, values) } : undefined,

    open({ auth }, { userId, kind, secret, config }) {
      if (auth.type !== 'apikey' || kind !== 'apikey' || typeof secret !== 'string')
        return undefined

      const unlisted: Fetch = async (url, init) => {
        const isTrusted = !isTypedHost(url, auth.fields, config) || (await isAdmin?.(userId))
        return (isTrusted ? network.trusted : network.publicOnly)(url, init)
      }
      return {
        http: apiKeyFetch({
          auth,
          secret,
          fetch: auth.allowedHosts ? network.trusted : unlisted,
          redirectFetch: network.publicOnly,
        }),
        getToken: async () => secret,
        config,
        // A key pasted as "Bearer abc" may be echoed without its scheme.
        secrets: () => [secret, secret.replace(/^\w+ +/, '')],
      }
    },
  }
}
