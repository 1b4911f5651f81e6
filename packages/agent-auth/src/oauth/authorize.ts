import { type Client, parseClient } from '../clients/client.ts'
import type { Clients } from '../clients/clients.ts'
import { unverifiedId } from '../clients/documents.ts'
import { isLoopbackRedirectUri, isRegistered } from '../clients/redirect-uri.ts'
import { audienceOf, GATEWAY } from './audience.ts'
import { type Consent, replyUrl } from './consent.ts'
import type { Context } from './context.ts'
import { isOAuthError, oauthError, optional, required } from './protocol.ts'

/** Why a request was refused before its redirect URI could be trusted. The person is told. */
export type AuthorizeError =
  | 'INVALID_REQUEST'
  | 'UNKNOWN_CLIENT'
  | 'INVALID_CLIENT_METADATA'
  | 'CLIENT_UNREACHABLE'
  | 'INVALID_REDIRECT_URI'
  | 'RATE_LIMITED'

export type AuthorizeOutcome =
  { requestId: string } | { redirectTo: string } | { error: AuthorizeError; reason: string }

const CODES: Record<string, AuthorizeError> = {
  invalid_request: 'INVALID_REQUEST',
  temporarily_unavailable: 'CLIENT_UNREACHABLE',
}

export function createAuthorize(context: Context, clients: Clients, consent: Consent) {
  async function findClient(query: URLSearchParams): Promise<AuthorizeOutcome> {
    const asked = optional(query, 'redirect_uri')
    const id = required(query, 'client_id')
    const client = await clients.find(id).catch((error: unknown) => unverified(id, asked, error))
    if (!client) return { error: 'UNKNOWN_CLIENT', reason: 'No client has that id.' }
    const uri = asked ?? (client.redirectUris.length === 1 ? client.redirectUris[0] : undefined)
    if (!uri || !isRegistered(client.redirectUris, uri)) {
      return { error: 'INVALID_REDIRECT_URI', reason: 'The client did not register that URI.' }
    }
    return askConsent(client, new URL(uri).href, query)
  }

  /** The redirect URI is the client's own, so a refusal goes there. */
  async function askConsent(client: Client, redirectUri: string, query: URLSearchParams) {
    const reply = { redirectUri, state: optional(query, 'state') }
    try {
      const request = { ...reply, ...readRequest(context, query) }
      return {
        requestId: await consent.open({ ...request, clientId: client.id, name: client.name }),
      }
    } catch (error) {
      if (!isOAuthError(error)) throw error
      const refusal = { error: error.code, error_description: error.message }
      return { redirectTo: replyUrl(context.issuer, reply, refusal) }
    }
  }

  return (query: URLSearchParams): Promise<AuthorizeOutcome> =>
    findClient(query).catch((error: unknown) => {
      if (!isOAuthError(error)) throw error
      return { error: CODES[error.code] ?? 'INVALID_CLIENT_METADATA', reason: error.message }
    })
}

/**
 * Claude Code and Codex name themselves by a document on their vendor's site, which a server behind
 * a firewall cannot read. Anyone may register a client with a loopback redirect URI, so such a
 * request gains nothing by going on as a client whose name is not verified.
 */
function unverified(documentUrl: string, redirectUri: string | undefined, error: unknown): Client {
  const isUnreachable = isOAuthError(error) && error.code === 'temporarily_unavailable'
  if (!isUnreachable || !redirectUri || !isLoopbackRedirectUri(redirectUri)) throw error
  const metadata = { client_name: new URL(documentUrl).host, redirect_uris: [redirectUri] }
  return parseClient(unverifiedId(documentUrl), metadata, 'none')
}

function readRequest(context: Context, query: URLSearchParams) {
  if (required(query, 'response_type') !== 'code') {
    throw oauthError('unsupported_response_type', 'The response_type must be code.')
  }
  const codeChallenge = required(query, 'code_challenge')
  if (optional(query, 'code_challenge_method') !== 'S256' || !/^[\w-]{43}$/.test(codeChallenge)) {
    const message = 'Use code_challenge_method S256, with a challenge of 43 base64url characters.'
    throw oauthError('invalid_request', message)
  }
  // Clients of protocol 2025-03-26 name no resource.
  const resource = optional(query, 'resource')
  return { codeChallenge, audience: resource ? audienceOf(context, resource) : GATEWAY }
}
