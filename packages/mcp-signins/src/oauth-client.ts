import type { Client } from '@workbench/auth-oauth'
import type { Clock, Fetch } from '@workbench/common'
import type { Terms } from './record.ts'

const CLIENT_AUTH = {
  none: 'none',
  client_secret_basic: 'basic',
  client_secret_post: 'body',
} as const

/** A sign-in keeps its own client, so once that is refused only a new sign-in helps. */
const DEAD_TOKEN = {
  errors: ['invalid_client', 'unauthorized_client', 'invalid_token', 'bad_refresh_token'],
  statuses: [401],
}

/** The terms as auth-oauth takes them. A refresh needs no `authorizationUrl`. */
export function oauthClient(
  terms: Terms,
  means: { fetch: Fetch; now: Clock },
  authorizationUrl = terms.issuer,
): Client {
  const { clientId, clientSecret, redirectUri, resource, tokenUrl, authMethod } = terms
  const scopes = scopesIn(terms.scope)
  const provider = {
    authorizationUrl,
    tokenUrl,
    scopes,
    clientAuth: CLIENT_AUTH[authMethod],
    deadToken: DEAD_TOKEN,
    ...(terms.revocationUrl && { revocation: { url: terms.revocationUrl } }),
    // OpenID providers ignore `offline_access` without it.
    ...(scopes.includes('offline_access') && { authorizationParams: { prompt: 'consent' } }),
  }
  const { fetch, now } = means
  return { provider, clientId, clientSecret, redirectUri, resource, fetch, now }
}

export const scopesIn = (scope = '') => scope.split(/\s+/).filter(Boolean)
