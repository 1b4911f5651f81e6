import { CodedError } from '@workbench/common'
import { hasValidHost } from '@workbench/egress'
import type { Provider } from './provider.ts'

/** The origin of a self-hosted product, from what someone typed. With no scheme, it is https. */
export function parseInstance(typed: string): string {
  const text = typed.trim()
  const url = URL.parse(text.includes('://') ? text : `https://${text}`)
  const isWebHost = url && /^https?:$/.test(url.protocol) && hasValidHost(url) && url.port !== '0'
  if (isWebHost && url.href === `${url.origin}/`) return url.origin
  throw new CodedError(
    'INVALID_INSTANCE',
    "Give the server's address alone, with no path or user name, such as https://git.example.com.",
  )
}

/** The provider, with those of its URLs that are on the origin `from` moved to `to`. */
export function atInstance(provider: Provider, from: string, to: string): Provider {
  // By text, since `URL` would escape the braces of `{client_id}`.
  const move = (url: string) =>
    new URL(url).origin === from ? url.replace(/^https?:\/\/[^/?#]+/i, () => to) : url
  const { authorizationUrl, tokenUrl, revocation } = provider
  return {
    ...provider,
    authorizationUrl: move(authorizationUrl),
    tokenUrl: move(tokenUrl),
    revocation: revocation && { ...revocation, url: move(revocation.url) },
  }
}
