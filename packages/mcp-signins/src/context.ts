import { type Client, createRefresher, type Refresher } from '@workbench/auth-oauth'
import type { Clock, Fetch } from '@workbench/common'
import { defaultFetch } from './http.ts'
import type { Terms } from './record.ts'
import { CLIENT_NAME } from './registration.ts'
import type { SignInsOptions } from './types.ts'

/** The options, with their defaults filled in. */
export interface Context extends SignInsOptions {
  fetch: Fetch
  now: Clock
  clientName: string
  refresher: Refresher
}

export function withDefaults(options: SignInsOptions): Context {
  const { store, fetch = defaultFetch, now = Date.now, clientName = CLIENT_NAME } = options
  const refresher = options.refresher ?? createRefresher({ leases: store.leases, now })
  return { ...options, fetch, now, clientName, refresher }
}

const CLIENT_AUTH = {
  none: 'none',
  client_secret_basic: 'basic',
  client_secret_post: 'body',
} as const

/** Each sign-in has its own client, so if the server refuses that client, the sign-in is dead. */
const DEAD_TOKEN = {
  errors: ['invalid_client', 'unauthorized_client', 'invalid_token', 'bad_refresh_token'],
  statuses: [401],
}

/** A sign-in's OAuth client, as auth-oauth takes it. A refresh needs no `authorizationUrl`. */
export function oauthClient(
  terms: Terms,
  { fetch, now }: Context,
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
    // OpenID providers ignore `offline_access` unless `prompt=consent` is sent too.
    ...(scopes.includes('offline_access') && { authorizationParams: { prompt: 'consent' } }),
  }
  return { provider, clientId, clientSecret, redirectUri, resource, fetch, now }
}

export const scopesIn = (scope = '') => scope.split(/\s+/).filter(Boolean)
