import type { Grant } from '@workbench/store'
import { audienceOf, opens } from './audience.ts'
import type { Codes } from './codes.ts'
import type { Context } from './context.ts'
import { oauthError, optional, required } from './protocol.ts'
import type { Tokens } from './tokens.ts'

/** Trades a code or a refresh token, from a client that has been authenticated, for tokens. */
export function createTokenEndpoint(context: Context, codes: Codes, tokens: Tokens) {
  function within(grant: Grant, audience = grant.audience): string {
    if (opens(grant.audience, audience)) return audience
    throw oauthError('invalid_target', `The grant is only for ${context.issuer}${grant.audience}.`)
  }

  return async (clientId: string, form: URLSearchParams) => {
    const grantType = required(form, 'grant_type')
    const resource = optional(form, 'resource')
    const asked = resource && audienceOf(context, resource)

    if (grantType === 'authorization_code') {
      const grant = await codes.redeem(required(form, 'code'), {
        clientId,
        verifier: required(form, 'code_verifier'),
        redirectUri: optional(form, 'redirect_uri'),
      })
      return tokens.issue(grant, within(grant, asked))
    }
    if (grantType === 'refresh_token') {
      const token = required(form, 'refresh_token')
      const grant = await tokens.grantToRefresh(token, clientId)
      const audience = within(grant, asked)
      await tokens.spend(token, grant)
      return tokens.issue(grant, audience)
    }
    throw oauthError('unsupported_grant_type', 'Use authorization_code or refresh_token.')
  }
}
