import { CodedError, type Fetch } from '@workbench/common'
import { type HeaderMap, readHeaders } from './headers.ts'
import { createHostList } from './host-list.ts'
import { AUTH_HEADERS, firstHop, followChain } from './redirects.ts'
import type { EgressFetch } from './request.ts'
import { retryWhenAsked } from './retry.ts'
import { parseHttpUrl } from './url.ts'

export interface CredentialFetchOptions {
  /** Sends the hops that carry the credential. */
  fetch: Fetch
  /** Any host when absent; none when empty. */
  allowedHosts?: readonly string[]
  /** Origins, or URLs on them, that the manifest itself gives as `http:`. */
  plainHttpOrigins?: readonly string[]
  /** Sends every hop from the first that may not have the credential. `fetch` by default. */
  redirectFetch?: Fetch
  /** The credential. Not called for a request that is refused. */
  headers: () => Record<string, string> | Promise<Record<string, string>>
}

/** A shorter value could turn up in an unrelated header by chance. */
const SHORTEST_SECRET = 8

/** A fetch that adds a credential, and lets it travel only to the hosts declared for it. */
export function credentialFetch(options: CredentialFetchOptions): EgressFetch {
  const { fetch, redirectFetch = fetch, allowedHosts, plainHttpOrigins = [] } = options
  const hosts = createHostList(allowedHosts ?? [])
  const plainOrigins = plainHttpOrigins.map((url) => parseHttpUrl(url).origin)

  function isSafeInTransit(url: URL): boolean {
    if (url.protocol === 'https:') return true
    return plainOrigins.includes(url.origin) || hosts.allowsPlainHttp(url)
  }

  function keepsCredential(url: URL, start: URL): boolean {
    return allowedHosts ? hosts.allows(url) && isSafeInTransit(url) : url.origin === start.origin
  }

  return retryWhenAsked(async (url, init = {}) => {
    const first = firstHop(url, init)
    if (allowedHosts && !hosts.allows(first.url)) throw undeclared(first.url, allowedHosts)
    if (!isSafeInTransit(first.url)) throw unencrypted(first.url)

    const credential = readHeaders(await options.headers())
    for (const [name, value] of credential) first.headers.set(name, value)

    // Past an undeclared host, a stranger chooses the URLs, even those that lead back.
    let left = false
    return followChain(first, init, (hop) => {
      left ||= hop !== first && !keepsCredential(hop.url, first.url)
      if (!left) return fetch
      removeCredential(hop.headers, credential)
      return redirectFetch
    })
  })
}

/** A handler may have copied the secret to a header of its own, without its `Bearer `. */
function removeCredential(headers: HeaderMap, credential: HeaderMap) {
  for (const name of [...AUTH_HEADERS, ...credential.keys()]) headers.delete(name)
  const secrets = [...credential.values()]
    .map((value) => value.slice(value.lastIndexOf(' ') + 1))
    .filter((secret) => secret.length >= SHORTEST_SECRET)
  for (const [name, value] of headers) {
    if (secrets.some((secret) => value.includes(secret))) headers.delete(name)
  }
}

function undeclared({ host }: URL, allowedHosts: readonly string[]): CodedError {
  return new CodedError(
    'HOST_NOT_ALLOWED',
    `${host} is not a declared host (${allowedHosts.join(', ') || 'there are none'}), so nothing ` +
      "was sent. If it should get the credential, add it to the manifest's allowedHosts.",
    { details: { host, reason: 'undeclared', setting: 'allowedHosts' } },
  )
}

function unencrypted({ host, origin }: URL): CodedError {
  return new CodedError(
    'HOST_NOT_ALLOWED',
    `The credential would travel unencrypted to ${host}, so nothing was sent. ` +
      `Use https, or add ${origin} to the manifest's allowedHosts.`,
    { details: { host, reason: 'plain-http', setting: 'allowedHosts' } },
  )
}
