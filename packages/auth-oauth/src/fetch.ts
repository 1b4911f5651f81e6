import {
  type CredentialFetchOptions,
  credentialFetch,
  type EgressFetch,
  isStream,
} from '@workbench/egress'
import type { TokenSource } from './token-source.ts'

export interface OAuthFetchOptions extends Omit<CredentialFetchOptions, 'headers'> {
  source: Pick<TokenSource, 'token' | 'replace'>
}

/** A fetch that sends a fresh token to the declared hosts. A 401 gets one refresh and one retry. */
export function oauthFetch({ source, ...options }: OAuthFetchOptions): EgressFetch {
  const { fetch, redirectFetch = fetch } = options

  /** `refused` is the token, if the 401 came from a host that was given it. */
  async function send(url: string | URL, init: RequestInit, token: () => Promise<string>) {
    let sent: string | undefined
    const response = await credentialFetch({
      ...options,
      async headers() {
        sent = await token()
        return { authorization: `Bearer ${sent}` }
      },
      redirectFetch(...hop) {
        sent = undefined
        return redirectFetch(...hop)
      },
    })(url, init)
    return { response, refused: response.status === 401 ? sent : undefined }
  }

  return async (url, init = {}) => {
    const signal = init.signal ?? undefined
    const { response, refused } = await send(url, init, () => source.token(signal))
    if (!refused) return response

    const renewed = await source.replace(refused, signal).catch(async (error) => {
      await response.body?.cancel()
      throw error
    })
    if (!renewed || !canRepeat(init, response)) return response
    await response.body?.cancel()
    return (await send(url, init, async () => renewed)).response
  }
}

function canRepeat({ method = 'GET', body }: RequestInit, refusal: Response): boolean {
  // A write that was answered with a redirect may have been performed.
  if (refusal.redirected && !/^(GET|HEAD)$/i.test(method)) return false
  return !isStream(body)
}
