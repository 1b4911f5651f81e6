import { hashToken, randomId, randomToken } from '@workbench/common'
import type { Context } from '../oauth/context.ts'
import { type Client, parseClient, usesSecret } from './client.ts'
import { createDocuments, isDocumentUrl } from './documents.ts'

const UNUSED_TTL_MS = 7 * 24 * 3_600_000

/** OAuth clients: those that registered here, and those whose id is the URL of a metadata document. */
export interface Clients {
  find(id: string): Promise<Client | undefined>
  /** The public keys with which the client signs its assertions. */
  keysOf(client: Client): Promise<Client['jwks']>
  /** Gives the reply of RFC 7591, which is the only place where the client's secret appears. */
  register(metadata: unknown): Promise<Record<string, unknown>>
  /** Stops a registration from expiring. Clients keep their id for good once a person has approved them. */
  keep(id: string): Promise<void>
}

export function createClients(context: Context): Clients {
  const { now } = context
  const registered = context.records<Client>('agent-client')
  const documents = createDocuments(context)

  return {
    find: (id) => (isDocumentUrl(id) ? documents.client(id) : registered.get(id)),

    keysOf: async ({ jwks, jwksUri }) => (jwksUri ? documents.jwks(jwksUri) : jwks),

    async register(metadata) {
      const client = parseClient(randomId('client'), metadata, 'client_secret_basic')
      const secret = usesSecret(client) ? randomToken('wbcs_') : undefined
      const stored = { ...client, secretHash: secret && hashToken(secret) }
      await registered.put(client.id, stored, { expiresAt: now() + UNUSED_TTL_MS })
      return {
        client_id: client.id,
        client_id_issued_at: Math.floor(now() / 1000),
        client_name: client.name,
        redirect_uris: client.redirectUris,
        grant_types: ['authorization_code', 'refresh_token'],
        response_types: ['code'],
        token_endpoint_auth_method: client.authMethod,
        jwks: client.jwks,
        jwks_uri: client.jwksUri,
        ...(secret && { client_secret: secret, client_secret_expires_at: 0 }),
      }
    },

    async keep(id) {
      const client = await registered.get(id)
      if (client) await registered.put(id, client)
    },
  }
}
