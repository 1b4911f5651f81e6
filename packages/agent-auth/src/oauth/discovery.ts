import { ASSERTION_ALGORITHMS } from '../clients/assertion.ts'
import { AUTH_METHODS } from '../clients/client.ts'
import { audienceAt, GATEWAY } from './audience.ts'
import type { Context } from './context.ts'
import { OAUTH_PATHS } from './protocol.ts'

/** How a client that knows only an MCP URL finds out where to sign in. */
export interface Discovery {
  /** RFC 8414. */
  serverMetadata: Record<string, unknown>
  /** RFC 9728, for the URL at which it was asked for. Nothing if that names no MCP endpoint. */
  resourceMetadata(url: string): Record<string, unknown> | undefined
  /** The `WWW-Authenticate` value for a refused request to this path or URL. */
  challenge(target: string, hadToken: boolean): string
}

export function createDiscovery({ issuer, origins }: Context): Discovery {
  const { protocol } = new URL(issuer)

  /** The URL as the client knows it. A reverse proxy may have changed its scheme and host. */
  function asAddressed(target: string) {
    const { host, pathname, search } = new URL(target, issuer)
    const origin = `${protocol}//${host}`
    return { origin: origins.has(origin) ? origin : issuer, pathname, search }
  }

  return {
    serverMetadata: {
      issuer,
      authorization_endpoint: issuer + OAUTH_PATHS.authorize,
      token_endpoint: issuer + OAUTH_PATHS.token,
      registration_endpoint: issuer + OAUTH_PATHS.register,
      revocation_endpoint: issuer + OAUTH_PATHS.revoke,
      response_types_supported: ['code'],
      response_modes_supported: ['query'],
      grant_types_supported: ['authorization_code', 'refresh_token'],
      code_challenge_methods_supported: ['S256'],
      token_endpoint_auth_methods_supported: AUTH_METHODS,
      token_endpoint_auth_signing_alg_values_supported: ASSERTION_ALGORITHMS,
      revocation_endpoint_auth_methods_supported: AUTH_METHODS,
      revocation_endpoint_auth_signing_alg_values_supported: ASSERTION_ALGORITHMS,
      authorization_response_iss_parameter_supported: true,
      client_id_metadata_document_supported: true,
    },

    resourceMetadata(url) {
      const { origin, pathname, search } = asAddressed(url)
      const path = pathname.slice(OAUTH_PATHS.resourceMetadata.length) || GATEWAY
      if (!audienceAt(path)) return undefined
      return {
        resource: origin + path + search,
        resource_name: 'workbench',
        authorization_servers: [issuer],
        bearer_methods_supported: ['header'],
      }
    },

    challenge(target, hadToken) {
      const { origin, pathname, search } = asAddressed(target)
      const resource = audienceAt(pathname) ? pathname + search : GATEWAY
      // A parsed URL holds no quote, but its query may hold a backslash.
      const url = origin + OAUTH_PATHS.resourceMetadata + resource.replaceAll('\\', '%5C')
      return `Bearer ${hadToken ? 'error="invalid_token", ' : ''}resource_metadata="${url}"`
    },
  }
}
