import { CodedError } from '@workbench/common'
import * as oauth from 'oauth4webapi'
import type { Client, Provider } from './provider.ts'
import { errorCodeIn, refusalError } from './refusal.ts'

/** What a provider needs before it issues a refresh token, by the host of its authorization URL. */
const OFFLINE_PARAMS = new Map([['accounts.google.com', { access_type: 'offline' }]])

export interface AuthorizationRequest {
  /** The provider's consent page, for the person to open. */
  url: string
  state: string
  /** Keep it secret until the code exchange. Absent when PKCE is off. */
  verifier?: string
}

export async function authorizationRequest(client: Client): Promise<AuthorizationRequest> {
  const { provider } = client
  const { scopes, scopeParam = 'scope', scopeSeparator = ' ', pkce = true } = provider
  const url = new URL(provider.authorizationUrl)
  const state = oauth.generateRandomState()
  const verifier = pkce ? oauth.generateRandomCodeVerifier() : undefined

  const params = {
    ...OFFLINE_PARAMS.get(url.hostname),
    ...provider.authorizationParams,
    ...(scopes.length > 0 && { [scopeParam]: scopes.join(scopeSeparator) }),
    ...(client.resource && { resource: client.resource }),
    response_type: 'code',
    client_id: client.clientId,
    redirect_uri: client.redirectUri,
    state,
    ...(verifier && {
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    }),
  }
  for (const [name, value] of Object.entries(params)) url.searchParams.set(name, value)
  return { url: url.href, state, verifier }
}

/** The code in a callback's query, whose `state` the caller has checked. Throws if it is a refusal. */
export function readCallback(provider: Provider, query: URLSearchParams): string {
  const code = query.get('code')
  if (code && !query.has('error')) return code
  const { host } = new URL(provider.authorizationUrl)
  const error = errorCodeIn(query.get('error')) ?? 'no code'
  if (error !== 'access_denied') throw refusalError({ host, error })
  throw new CodedError('CONSENT_REFUSED', `Access was refused at ${host}, so nothing is connected.`)
}
