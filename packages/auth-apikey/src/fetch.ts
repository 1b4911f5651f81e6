import { CodedError, credentialParts, type Fetch } from '@workbench/common'
import { credentialFetch, type EgressFetch } from '@workbench/egress'

/** Where a key goes in a request. One of `headerName`, `queryName` and `basicUserField` is given. */
export interface KeyPlace {
  headerName?: string
  /** The word before the key in that header, such as `Bearer`. One that ends in `=` takes no space. */
  prefix?: string
  queryName?: string
  /** HTTP Basic, with this field as the user name. If the field is empty, the key is the user name. */
  basicUserField?: string
}

export interface ApiKeyFetchOptions {
  auth: KeyPlace & { allowedHosts?: readonly string[] }
  /** Exact origins that get the key too. With neither list, every host is refused. */
  allowedOrigins?: readonly string[]
  /** Origins that may get the key over plain http. */
  plainHttpOrigins?: readonly string[]
  secret: string
  /** The form's other fields, for `basicUserField`. */
  config?: Record<string, string>
  /** Sends the hops that carry the key. */
  fetch: Fetch
  /** Sends the hops of a redirect that has left the declared hosts. `fetch` by default. */
  redirectFetch?: Fetch
}

type Key = Pick<ApiKeyFetchOptions, 'auth' | 'secret' | 'config'>

const leadOf = (prefix = '') => (prefix === '' || prefix.endsWith('=') ? prefix : `${prefix} `)

/** Copied from a header, a key comes with its prefix, which is added again when it is sent. */
export function bareKey({ auth, secret }: Key): string {
  const lead = leadOf(auth.prefix).toLowerCase()
  if (!lead) return secret
  const pasted = [lead, 'bearer '].find((it) => secret.toLowerCase().startsWith(it))
  return pasted ? secret.slice(pasted.length).trimStart() : secret
}

/** The header that carries the key. There is none for a key in the query. */
export function apiKeyHeaders(key: Key): Record<string, string> {
  const { auth, secret, config } = key
  if (auth.headerName) return { [auth.headerName]: leadOf(auth.prefix) + bareKey(key) }
  if (auth.queryName) return {}
  if (!auth.basicUserField) {
    const message = 'The key has no place: give headerName, queryName or basicUserField.'
    throw new CodedError('INVALID_MANIFEST', message)
  }
  const user = config?.[auth.basicUserField]
  const pair = user ? `${user}:${secret}` : `${secret}:`
  return { authorization: `Basic ${Buffer.from(pair).toString('base64')}` }
}

/** The forms in which a service may repeat the key, to keep out of results. */
export function apiKeySecrets(key: Key): string[] {
  const { auth, secret } = key
  // A key pasted as "Bearer abc" may be echoed without its scheme, and a Basic one decoded.
  const forms = [secret, secret.replace(/^\w+ +/, ''), ...credentialParts(secret)]
  if (auth.prefix) forms.push(bareKey(key))
  if (auth.basicUserField)
    forms.push(apiKeyHeaders(key).authorization?.slice('Basic '.length) ?? '')
  return forms
}

/** A fetch that adds the key to each request, for the declared hosts alone. */
export function apiKeyFetch(options: ApiKeyFetchOptions): EgressFetch {
  const { auth, allowedOrigins, plainHttpOrigins, secret, fetch, redirectFetch } = options
  const headers = apiKeyHeaders(options)
  return credentialFetch({
    fetch,
    redirectFetch,
    allowedHosts: auth.allowedHosts,
    allowedOrigins,
    plainHttpOrigins,
    headers: () => headers,
    query: auth.queryName ? { name: auth.queryName, value: secret } : undefined,
  })
}
