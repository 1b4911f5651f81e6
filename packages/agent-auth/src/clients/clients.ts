import { hashToken, randomId, randomToken } from '@workbench/common'
import type { Context } from '../oauth/context.ts'
import { type Client, parseClient, usesSecret } from './client.ts'
import { createDocuments, isDocumentUrl } from './documents.ts'

const UNUSED_TTL_MS = 7 * 24 * 3_600_000

export type Clients = ReturnType<typeof createClients>

export function createClients(context: Context) {
  const { now } = context
  const registered = context.records<Client>('agent-client')
  const documents = createDocuments(context)

  return {
    find: (id: string) => (isDocumentUrl(id) ? documents.client(id) : registered.get(id)),

    keysOf: async ({ jwks, jwksUri }: Client) => (jwksUri ? documents.jwks(jwksUri) : jwks),

    /** RFC 7591. The reply is the only place where the secret is ever known. */
    async register(metadata: unknown) {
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

    /** Once a person has approved a registration it stays, since clients keep their id for good. */
    async keep(id: string): Promise<void> {
      const client = await registered.get(id)
      if (client) await registered.put(id, client)
    },
  }
}
