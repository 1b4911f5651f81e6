import { readAddress, titleOf } from '@workbench/apis'
import type { Fetch } from '@workbench/common'
import { followRedirects } from '@workbench/egress'

export interface Website {
  /** Without any key that the address held. */
  url: string
  title?: string
  /** It answered with 401 or 403, as some login pages do. */
  isRefusal: boolean
}

/** One hop each. A response chose any other host, so that is held to public addresses. */
interface Network {
  fetch: Fetch
  publicFetch: Fetch
}

/** A page's title comes early, so no more is read. */
const HEAD_BYTES = 64 * 1024
/** The browser itself asks for these credentials, so there is no login page and no session. */
const HTTP_AUTH = /^(basic|digest|negotiate|ntlm)\b/i

const siteOf = ({ hostname }: URL) => hostname.replace(/^www\./, '')

/** The website at an address, if that gives a browser a page or sends it on to a login. */
export async function findWebsite(address: string, network: Network) {
  let failure: unknown
  for (const { url } of readAddress(address)) {
    try {
      return await visit(url, network)
    } catch (error) {
      failure ??= error
    }
  }
  throw failure
}

async function visit(given: URL, { fetch, publicFetch }: Network): Promise<Website | undefined> {
  const url = new URL(given)
  let at = given
  /** Only a move to https or to `www.` is the same site, whose session will be kept there. */
  const isHome = (to: URL) =>
    to.origin === url.origin || (siteOf(to) === siteOf(url) && to.port === '' && url.port === '')

  const follow = followRedirects((to, init) => (isHome(at) ? fetch : publicFetch)(to, init))
  const response = await follow(given, {
    headers: { accept: 'text/html,*/*;q=0.8' },
    onRedirect(to) {
      at = to
      if (!isHome(to)) return
      url.hostname = to.hostname
      if (to.protocol === 'https:') url.protocol = to.protocol
    },
  }).catch((error) => {
    if (at === given) throw error
  })
  // A login may be on a private host, or redirect without end for a client that keeps no cookies.
  if (!response) return { url: url.href, isRefusal: false }

  const { ok, status, headers } = response
  const isRefusal = status === 401 || status === 403
  const isPage =
    (ok || isRefusal) &&
    /html/i.test(headers.get('content-type') ?? '') &&
    !HTTP_AUTH.test(headers.get('www-authenticate') ?? '')
  if (!isPage) return void response.body?.cancel().catch(() => {})

  const html = await headOf(response)
  // Some servers label everything as HTML, an API's description included.
  if (!html.trimStart().startsWith('<')) return undefined
  return { url: url.href, title: isHome(at) ? titleOf(html) : undefined, isRefusal }
}

async function headOf({ body }: Response) {
  let text = ''
  for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += chunk
    if (text.length > HEAD_BYTES) break
  }
  return text
}
