import { CodedError, type Fetch } from '@workbench/common'
import { isLoopback } from '@workbench/egress'
import { type Client, dynamicClientRegistrationRequest } from 'oauth4webapi'
import { z } from 'zod'
import type { AuthorizationServer } from './discovery.ts'
import { clientRefused, failing, noRegistration } from './errors.ts'
import { isOutage, oauthOptions, readJson } from './http.ts'
import { AUTH_METHODS, type AuthMethod, type Terms } from './record.ts'
import type { App } from './types.ts'
import { optionalSecureUrl, secureUrl } from './urls.ts'

/** oauth4webapi's reader refuses a 200, and a secret with no expiry. Both are accepted here. */
const registered = z.object({
  client_id: z.string().min(1),
  client_secret: z.string().nullish(),
  token_endpoint_auth_method: z.enum(AUTH_METHODS).optional().catch(undefined),
})
const refusal = z.object({ error: z.string().regex(/^[\w .-]{1,64}$/) })

export const CLIENT_NAME = 'workbench'

type ClientIdentity = Pick<Terms, 'clientId' | 'clientSecret' | 'authMethod' | 'revocationUrl'>

const describeClient = (callbackUrl: string, clientName: string) => ({
  client_name: clientName,
  application_type: isLoopback(new URL(callbackUrl)) ? 'native' : 'web',
  redirect_uris: [callbackUrl],
  grant_types: ['authorization_code', 'refresh_token'],
  response_types: ['code'],
  token_endpoint_auth_method: 'none',
})

/** The JSON to serve at `clientMetadataUrl`. */
export function clientMetadataDocument(
  clientMetadataUrl: string,
  callbackUrl: string,
  clientName = CLIENT_NAME,
) {
  return { client_id: clientMetadataUrl, ...describeClient(callbackUrl, clientName) }
}

export interface ClientRequest {
  name: string
  server: AuthorizationServer
  redirectUri: string
  scope?: string
  app?: App
  clientName: string
  clientMetadataUrl?: string
}

/** The given app, else the host's metadata document, else a new registration. */
export async function chooseClient(fetch: Fetch, request: ClientRequest): Promise<ClientIdentity> {
  const { server, app, clientMetadataUrl } = request
  if (app) return identity(server, app.clientId.trim(), app.clientSecret?.trim())
  if (server.client_id_metadata_document_supported && clientMetadataUrl?.startsWith('https:')) {
    return identity(server, clientMetadataUrl)
  }
  return register(fetch, request)
}

function identity(
  server: AuthorizationServer,
  clientId: string,
  clientSecret?: string | null,
  authMethod: AuthMethod = secretMethod(server),
): ClientIdentity {
  return clientSecret ? { clientId, clientSecret, authMethod } : { clientId, authMethod: 'none' }
}

function secretMethod({ token_endpoint_auth_methods_supported: methods }: AuthorizationServer) {
  const takesBasic = methods?.includes('client_secret_basic') ?? true
  return takesBasic ? 'client_secret_basic' : 'client_secret_post'
}

/**
 * https://www.rfc-editor.org/rfc/rfc7591. Each sign-in registers anew: a server that has dropped
 * an earlier client says so only on its own page, which would leave the person stuck.
 */
async function register(fetch: Fetch, request: ClientRequest): Promise<ClientIdentity> {
  const { name, server, redirectUri, scope, clientName } = request
  if (!server.registration_endpoint) throw noRegistration(name, redirectUri)
  const url = secureUrl(server.registration_endpoint, 'registration endpoint')
  const needsSecret = server.token_endpoint_auth_methods_supported?.includes('none') === false
  const client = {
    ...describeClient(redirectUri, clientName),
    ...(needsSecret && { token_endpoint_auth_method: secretMethod(server) }),
  }

  async function post(metadata: Partial<Client>) {
    const at = { issuer: server.issuer, registration_endpoint: url.href }
    const response = await dynamicClientRegistrationRequest(at, metadata, oauthOptions(fetch))
    return { ok: response.ok, status: response.status, json: await readJson(response, url) }
  }

  // Some servers grant only the scopes that were registered. Others refuse an API's scopes here.
  let reply = await post({ ...client, scope })
  if (scope && reply.status === 400) reply = await post(client)

  const { ok, status, json } = reply
  const { data } = registered.safeParse(json)
  if (ok && data) {
    return {
      ...identity(server, data.client_id, data.client_secret, data.token_endpoint_auth_method),
      revocationUrl: optionalSecureUrl(server.revocation_endpoint),
    }
  }
  if (isOutage(status)) throw failing(url, status)
  const error = refusal.safeParse(json).data?.error
  const isAbsent = status === 404 || status === 405 || (server.guessed && status !== 400)
  if (isAbsent) throw noRegistration(name, redirectUri)
  if (status === 401 || status === 403) throw clientRefused(name, clientName, status)
  throw new CodedError(
    'REGISTRATION_FAILED',
    `${url.host} did not register ${clientName} (${error ?? `HTTP ${status}`}). Make an OAuth app with the vendor, with the callback URL ${redirectUri}, and enter it.`,
    { details: { server: name, status, error, callbackUrl: redirectUri } },
  )
}
