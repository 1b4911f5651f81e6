import { CodedError, type Fetch, isCodedError, readAtMost, tryParseJson } from '@workbench/common'
import { createEgress, type Egress, followRedirects } from '@workbench/egress'
import { allowInsecureRequests, customFetch } from 'oauth4webapi'

const TIMEOUT_MS = 30_000
const MAX_DOCUMENT_BYTES = 1024 * 1024

let egress: Egress | undefined

/** Reaches any address. The global `fetch` would decode Brotli, which is unsafe on Node 20. */
export const defaultFetch: Fetch = (url, init) => {
  egress ??= createEgress()
  return egress.trusted(url, init)
}

export const isOutage = (status: number) => status >= 500 || status === 408 || status === 429

/** Each hop of a redirect goes through `fetch`, which may refuse it. */
export function send(fetch: Fetch, url: URL, init: RequestInit): Promise<Response> {
  const signal = AbortSignal.timeout(TIMEOUT_MS)
  return followRedirects(fetch)(url, { ...init, signal }).catch((cause) => unreachable(url, cause))
}

/**
 * Makes oauth4webapi use `send` and follow redirects, which it would not by itself. Which endpoints
 * may be plain http is decided in urls.ts.
 */
export const oauthOptions = (fetch: Fetch) => ({
  [customFetch]: (url: string, init: RequestInit) =>
    send(fetch, new URL(url), { ...init, redirect: 'follow' }),
  [allowInsecureRequests]: true,
})

/** Gives nothing if the reply is not JSON. `url` is for errors to name. */
export async function readJson({ body }: Response, url: URL): Promise<unknown> {
  const { host } = url
  const bytes = await readAtMost(body, MAX_DOCUMENT_BYTES, () => {
    const message = `${host} answered a sign-in request with over 1 MiB. Check the server's URL.`
    return new CodedError('RESPONSE_TOO_LARGE', message, { details: { host } })
  }).catch((cause) => unreachable(url, cause))
  return tryParseJson(new TextDecoder().decode(bytes))
}

export function unreachable({ host }: URL, cause: unknown): never {
  if (isCodedError(cause)) throw cause
  const message = `${host} did not answer. Check the server's URL, and try again.`
  throw new CodedError('UPSTREAM_UNREACHABLE', message, { details: { host }, cause })
}
