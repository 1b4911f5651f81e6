import { type ClientRequest, createClientAuthentication } from '../clients/authenticate.ts'
import { type Clients, createClients } from '../clients/clients.ts'
import { createGrants, type Grants } from '../grants.ts'
import { type AuthorizeOutcome, createAuthorize } from './authorize.ts'
import { createCodes } from './codes.ts'
import { type Consent, createConsent } from './consent.ts'
import type { Context, OAuthServerOptions } from './context.ts'
import { createDiscovery, type Discovery } from './discovery.ts'
import { required } from './protocol.ts'
import { createTokenEndpoint } from './token-endpoint.ts'
import { createTokens, type TokenReply, type Tokens } from './tokens.ts'

/**
 * The OAuth 2.1 server that agents sign in to, apart from its HTTP routes and consent page.
 * `register`, `token` and `revoke` reject with OAuth's own codes, which `isOAuthError` recognizes.
 */
export interface OAuthServer extends Discovery {
  register: Clients['register']
  authorize(query: URLSearchParams): Promise<AuthorizeOutcome>
  describeRequest: Consent['describe']
  decide: Consent['decide']
  token(request: ClientRequest): Promise<TokenReply>
  revoke(request: ClientRequest): Promise<void>
  verify: Tokens['verify']
  grants: Grants
}

export function createOAuthServer(options: OAuthServerOptions): OAuthServer {
  const { aliases = [], now = Date.now, ...rest } = options
  const context: Context = {
    ...rest,
    now,
    cacheClock: options.now,
    origins: new Set([rest.issuer, ...aliases]),
    async endGrant({ id, name, userId }, cause) {
      if (!(await rest.grants.delete(id, userId))) return
      const client = { id: userId, admin: false, agent: { id, name }, door: 'api' } as const
      await rest.emit?.(client, { action: 'grant.revoked', name, cause })
    },
  }
  const clients = createClients(context)
  const codes = createCodes(context)
  const tokens = createTokens(context)
  const consent = createConsent(context, clients, codes)
  const authenticate = createClientAuthentication(context, clients)
  const exchange = createTokenEndpoint(context, codes, tokens)

  return {
    ...createDiscovery(context),
    register: clients.register,
    authorize: createAuthorize(context, clients, consent),
    describeRequest: consent.describe,
    decide: consent.decide,

    async token(request) {
      const { form } = request
      const clientId = await authenticate(request, () =>
        form.get('grant_type') === 'authorization_code'
          ? codes.grantOf(required(form, 'code'))
          : tokens.grantOf(form.get('refresh_token') ?? ''),
      )
      return exchange(clientId, form)
    },

    async revoke(request) {
      const token = required(request.form, 'token')
      await tokens.revoke(token, await authenticate(request, () => tokens.grantOf(token)))
    },

    verify: tokens.verify,
    grants: createGrants({ store: context.grants, emit: context.emit, now }),
  }
}
