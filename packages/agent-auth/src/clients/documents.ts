import { codeOf, createCache, type Fetch, isRecord, readAtMost } from '@workbench/common'
import type { Context } from '../oauth/context.ts'
import { isOAuthError, oauthError } from '../oauth/protocol.ts'
import { type Client, JwksSchema, MAX_URL_LENGTH, parseClient, usesSecret } from './client.ts'

const MAX_KIB = 64
const TIMEOUT_MS = 5000
const MAX_CACHED = 200
const DOCUMENT_TTL_MS = 5 * 60_000
// Shorter, so that a client's new key is soon accepted.
const JWKS_TTL_MS = 60_000

export const isDocumentUrl = (clientId: string) => /^https?:/.test(clientId)

/** The host that vouches for a client's name. A registered client has none. */
export const verifiedHostOf = (clientId: string) =>
  isDocumentUrl(clientId) ? new URL(clientId).host : undefined

/** The id under which a client signs in when its metadata document could not be read. */
export const unverifiedId = (documentUrl: string) => `unverified:${documentUrl}`

const refused = (message: string, cause?: unknown) => oauthError('invalid_client', message, cause)

/** What clients publish at URLs of their own: metadata documents and key sets. */
export function createDocuments({ fetch, cacheClock: now }: Context) {
  const cacheFor = <T>(ttlMs: number) => createCache<T>({ ttlMs, maxEntries: MAX_CACHED, now })
  const clients = cacheFor<Client>(DOCUMENT_TTL_MS)
  const keySets = cacheFor<Client['jwks']>(JWKS_TTL_MS)

  return {
    client: (id: string) => clients.get(id, () => fetchClient(fetch, id)),
    jwks: (url: string) =>
      keySets.get(url, async () => JwksSchema.safeParse(await fetchJson(fetch, url)).data),
  }
}

async function fetchClient(fetch: Fetch, id: string): Promise<Client> {
  const url = URL.parse(id)
  const isPlain = url?.protocol === 'https:' && url.origin + url.pathname + url.search === id
  if (!isPlain || url.pathname === '/' || id.length > MAX_URL_LENGTH) {
    throw refused('A client_id URL is https, with a path and no fragment, user or dot segment.')
  }
  const document = await fetchJson(fetch, id)
  if (!isRecord(document) || document.client_id !== id) {
    throw refused("The metadata document's client_id must be its own URL.")
  }
  const client = parseClient(id, document, 'none')
  if (usesSecret(client)) throw refused('A metadata document cannot ask for a client secret.')
  return client
}

async function fetchJson(fetch: Fetch, url: string): Promise<unknown> {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS)
    const headers = { accept: 'application/json' }
    return await readJson(await fetch(url, { headers, signal, redirect: 'manual' }), url)
  } catch (cause) {
    if (isOAuthError(cause)) throw cause
    if (cause instanceof SyntaxError) throw refused(`${url} is not JSON.`)
    if (codeOf(cause) === 'HOST_NOT_ALLOWED') throw refused(`${url} is not public.`, cause)
    // Not `invalid_client`, which makes a client throw its tokens away.
    throw oauthError('temporarily_unavailable', `${url} did not answer. Try again.`, cause)
  }
}

async function readJson({ status, body }: Response, url: string): Promise<unknown> {
  if (status !== 200) {
    await body?.cancel()
    // Bot protection answers 403 to some cloud addresses, which says nothing about the client.
    const isOutage = status >= 500 || status === 429 || status === 403
    const code = isOutage ? 'temporarily_unavailable' : 'invalid_client'
    throw oauthError(code, `${url} answered ${status}. It must answer 200, with no redirect.`)
  }
  const tooLarge = () => refused(`${url} is over the limit of ${MAX_KIB} KiB.`)
  return JSON.parse(new TextDecoder().decode(await readAtMost(body, MAX_KIB * 1024, tooLarge)))
}
