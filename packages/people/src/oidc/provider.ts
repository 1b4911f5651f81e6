import { CodedError, codeOf, type Fetch, messageOf } from '@workbench/common'
import type { ClientAuth, Configuration, CustomFetch } from 'openid-client'
import type { Identity } from '../accounts/accounts.ts'
import { isPrivateChannel } from './addresses.ts'

const TIMEOUT_SECONDS = 10

export interface ProviderOptions {
  issuer: string
  clientId: string
  clientSecret: string
  redirectUri: string
  fetch: Fetch
}

/** What ties the provider's answer to our request. */
export interface Checks {
  state: string
  nonce: string
  codeVerifier: string
}

export interface Profile extends Identity {
  /** Absent unless the provider says that it is theirs. */
  verifiedEmail?: string
}

export interface Provider {
  authorizationUrl(checks: Checks): Promise<string>
  /** `answer` is the query that the browser brought back. */
  profileOf(answer: URLSearchParams, checks: Checks): Promise<Profile>
}

// Most installations have no provider, and need not load its client.
const loadClient = () => import('openid-client')

/** Asks nothing of the provider until someone signs in, so its being down stops nothing else. */
export function createProvider(options: ProviderOptions): Provider {
  const { issuer, redirectUri } = options
  let discovered: Promise<Configuration> | undefined

  function configuration(): Promise<Configuration> {
    discovered ??= discover(options).catch((error) => {
      discovered = undefined
      throw error
    })
    return discovered
  }

  async function exchange(config: Configuration, answer: URLSearchParams, checks: Checks) {
    const client = await loadClient()
    const tokens = await client.authorizationCodeGrant(config, new URL(`?${answer}`, redirectUri), {
      expectedState: checks.state,
      expectedNonce: checks.nonce,
      pkceCodeVerifier: checks.codeVerifier,
    })
    const claims = tokens.claims()
    if (!claims) throw new Error('It sent no ID token')
    const identity = { issuer: claims.iss, subject: claims.sub }

    const verifiedEmail = verifiedEmailOf(claims)
    if (verifiedEmail || !config.serverMetadata().userinfo_endpoint) {
      return { ...identity, verifiedEmail }
    }
    // The standard lets a provider keep the email out of the ID token.
    const userInfo = await client.fetchUserInfo(config, tokens.access_token, claims.sub)
    return { ...identity, verifiedEmail: verifiedEmailOf(userInfo) }
  }

  return {
    async authorizationUrl({ state, nonce, codeVerifier }) {
      const client = await loadClient()
      return client.buildAuthorizationUrl(await configuration(), {
        redirect_uri: redirectUri,
        scope: 'openid email',
        state,
        nonce,
        code_challenge: await client.calculatePKCECodeChallenge(codeVerifier),
        code_challenge_method: 'S256',
      }).href
    },

    async profileOf(answer, checks) {
      if (answer.get('error') === 'access_denied') {
        throw new CodedError('OIDC_DENIED', 'The sign-in was refused at the identity provider.')
      }
      return exchange(await configuration(), answer, checks).catch((cause) => {
        const code = isOutage(cause) ? 'OIDC_UNAVAILABLE' : 'OIDC_FAILED'
        throw new CodedError(code, `Cannot sign in with ${issuer}: ${explain(cause)}`, { cause })
      })
    },
  }
}

async function discover({ issuer, clientId, clientSecret, fetch }: ProviderOptions) {
  const client = await loadClient()
  const server = new URL(issuer)

  // In the body where that is offered: providers disagree on how the header is escaped.
  const authenticate: ClientAuth = (metadata, ...request) => {
    const inBody = metadata.token_endpoint_auth_methods_supported?.includes('client_secret_post')
    const method = inBody ? client.ClientSecretPost : client.ClientSecretBasic
    return method(clientSecret)(metadata, ...request)
  }

  return client
    .discovery(server, clientId, undefined, authenticate, {
      [client.customFetch]: providerFetch(fetch),
      execute: server.protocol === 'http:' ? [client.allowInsecureRequests] : [],
      timeout: TIMEOUT_SECONDS,
    })
    .catch((cause) => {
      const message = `Cannot read the discovery document of ${issuer}: ${explain(cause)}`
      throw new CodedError('OIDC_UNAVAILABLE', message, { cause })
    })
}

const providerFetch =
  (fetch: Fetch): CustomFetch =>
  async (url, init) => {
    if (!isPrivateChannel(new URL(url))) throw new Error(`${url} is neither https nor loopback`)
    const response = await fetch(url, init as RequestInit).catch((cause) => {
      throw new CodedError('OIDC_UNAVAILABLE', messageOf(cause))
    })
    if (response.status < 500) return response
    await response.body?.cancel()
    throw new CodedError('OIDC_UNAVAILABLE', `It answered ${response.status}`)
  }

function verifiedEmailOf(claims: Record<string, unknown>): string | undefined {
  // Cognito sends the flag as a string. Entra ID has a claim of its own for it.
  const verified = [claims.email_verified, claims.xms_edov].some((flag) => `${flag}` === 'true')
  return verified && typeof claims.email === 'string' ? claims.email : undefined
}

/** openid-client wraps what `fetch` throws. */
const isOutage = (error: unknown): boolean =>
  codeOf(error) === 'OIDC_UNAVAILABLE' || (error instanceof Error && isOutage(error.cause))

/** For the operator's log. The outer messages are generic, and the reason is further in. */
function explain(error: unknown): string {
  if (!(error instanceof Error)) return messageOf(error)
  if ('error' in error) return `${error.message} (${error.error})`
  return error.cause instanceof Error ? explain(error.cause) : error.message
}
