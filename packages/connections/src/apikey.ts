import { apiKeyFetch, splitValues } from '@workbench/auth-apikey'
import { credentialParts } from '@workbench/common'
import { type DestinationOptions, destinationsOf, type Network } from './destinations.ts'
import type { AuthMode } from './mode.ts'

export function apiKeyMode(network: Network, options: DestinationOptions = {}): AuthMode {
  return {
    fromValues: ({ auth }, values) =>
      auth.type === 'apikey' ? { kind: 'apikey', ...splitValues(auth, values) } : undefined,

    open(definition, connection) {
      const { auth } = definition
      const { kind, secret, config } = connection
      if (auth.type !== 'apikey' || kind !== 'apikey' || typeof secret !== 'string')
        return undefined

      const hosts = { listed: auth.allowedHosts }
      const destinations = destinationsOf(definition, connection, hosts, network, options)
      return {
        http: apiKeyFetch({ auth, secret, ...destinations }),
        getToken: async () => secret,
        config,
        isFixed: true,
        // A key pasted as "Bearer abc" may be echoed without its scheme, and a Basic one decoded.
        secrets: () => [secret, secret.replace(/^\w+ +/, ''), ...credentialParts(secret)],
      }
    },
  }
}
