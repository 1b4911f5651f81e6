import { CodedError } from '@workbench/common'
import { type EgressFetch, type EgressInit, toNodeReply } from '@workbench/egress'

const MAX_REDIRECTS = 5

/** Sends a request, and follows the redirects that keep its credentials at the same server. */
export async function fetchWithinOrigin(
  { name, fetch }: { name: string; fetch: EgressFetch },
  address: string | URL,
  init: EgressInit = {},
): Promise<Response> {
  let url = address
  for (let redirects = 0; ; redirects++) {
    const response = await fetch(url, init)
    if (response.status < 300 || response.status >= 400) return response
    const { status, headers, body } = toNodeReply(response)
    body.destroy()

    const from = new URL(url)
    const to = headers.location && sameServer(from, String(headers.location))
    if (!to) throw refused(name, 'another origin, where its credentials may not go')
    if (!mayRepeat(status, init.method, from, to)) {
      throw refused(name, `another path with status ${status}, which does not repeat a request`)
    }
    if (redirects === MAX_REDIRECTS) throw refused(name, `one path after another without end`)
    url = to
  }
}

/** Where `location` leads, if that is on the origin of `from` or on its https twin. */
export function sameServer(from: URL, location: string): URL | undefined {
  const to = URL.parse(location, from.href)
  if (to?.host !== from.host || to.username || to.password) return undefined
  // Behind a proxy that ends TLS, many servers write their own address with http.
  if (to.protocol === 'http:') to.protocol = from.protocol
  return to.protocol === 'https:' || to.protocol === 'http:' ? to : undefined
}

/**
 * After a POST, any status but 307 and 308 may mean "done, now see this page". So a 301 or 302 is
 * followed only where it corrects the scheme or the last slash, as web servers do before they act.
 */
function mayRepeat(status: number, method = 'GET', from: URL, to: URL): boolean {
  if (status === 307 || status === 308 || method === 'GET') return true
  const pathOf = ({ pathname }: URL) => pathname.replace(/\/$/, '')
  const isCorrection = to.protocol !== from.protocol || to.pathname !== from.pathname
  return (status === 301 || status === 302) && isCorrection && pathOf(to) === pathOf(from)
}

/** A path may hold a key, so the target is described and not quoted. */
const refused = (name: string, target: string) =>
  new CodedError(
    'REDIRECT_REFUSED',
    `${name} redirects to ${target}. Change the server's URL to the final address.`,
  )
