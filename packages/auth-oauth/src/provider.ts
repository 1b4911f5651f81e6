import type { Clock, Fetch } from '@workbench/common'

export type ClientAuthMethod = 'body' | 'basic' | 'none'

/** An authorization server, and the ways in which it departs from the standard. */
export interface Provider {
  authorizationUrl: string
  tokenUrl: string
  scopes: readonly string[]
  /** Where the client's id and secret go: the form's `body` by default, or a `basic` header. */
  clientAuth?: ClientAuthMethod
  /** On by default. */
  pkce?: boolean
  /** `scope` by default. */
  scopeParam?: string
  /** A space by default. */
  scopeSeparator?: string
  /** Added to the authorization URL. */
  authorizationParams?: Record<string, string>
  /** The dotted path of the object that holds the tokens, where a reply nests them. */
  tokenPath?: string
  /** The dotted path at which the code exchange names who signed in. An ID token needs none. */
  subjectPath?: string
  /** The errors and statuses, besides `invalid_grant`, that mean that the refresh token is dead. */
  deadToken?: { errors?: readonly string[]; statuses?: readonly number[] }
  redirectUriOnRefresh?: boolean
  /** By default, a POST of RFC 7009's form. `{client_id}` in the URL is filled in. */
  revocation?: {
    url: string
    method?: 'POST' | 'DELETE'
    send?: 'form' | 'json' | 'bearer'
    clientAuth?: ClientAuthMethod
  }
}

export interface App {
  clientId: string
  /** Absent for a public client. */
  clientSecret?: string
}

/** An OAuth app, its provider, and the `fetch` that reaches the provider. */
export interface Client extends App {
  provider: Provider
  redirectUri: string
  /** The API that tokens are for: https://www.rfc-editor.org/rfc/rfc8707 */
  resource?: string
  fetch: Fetch
  /** The time limit of each request to the provider. */
  timeoutMs?: number
  now?: Clock
}

/** https://www.rfc-editor.org/rfc/rfc6749#section-2.3.1 */
export function addClientAuth(
  { clientId, clientSecret }: App,
  method: ClientAuthMethod,
  body: URLSearchParams,
  headers: Headers,
): void {
  if (clientSecret && method === 'basic') {
    // oauth4webapi also escapes ".", "-" and "_", which a server that does not decode refuses.
    const pair = `${encodeURIComponent(clientId)}:${encodeURIComponent(clientSecret)}`
    headers.set('authorization', `Basic ${btoa(pair)}`)
    return
  }
  body.set('client_id', clientId)
  if (clientSecret && method === 'body') body.set('client_secret', clientSecret)
}
