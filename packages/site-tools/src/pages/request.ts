import { type StreamedBody, type ToolContext, ToolError } from '@workbench/plugin-sdk'
import { isLogout, isOnSite, pathOf, type Site } from './site.ts'

export interface Request {
  method: string
  url: URL
  headers: Headers
  body?: string | StreamedBody
}

/** Where a request ended. */
export interface Arrival {
  url: URL
  response: Response
  /** A redirect that was not followed, and why. */
  stopped?: { redirect: string; note: string }
}

const MAX_REDIRECTS = 10
export const MAX_PAGE_BYTES = 25_000_000
const REDIRECTS = [301, 302, 303, 307, 308]

/** Sends one request, and gives the next one if the site redirects it within its own origins. */
async function step(
  ctx: ToolContext,
  site: Site,
  request: Request,
): Promise<Arrival & { next?: Request }> {
  const { method, url, headers, body } = request
  // `maxHeldBytes` lifts the limit that `ctx.http` puts on a response, so that a large file streams.
  const init = { method, headers, body, redirect: 'manual', maxHeldBytes: MAX_PAGE_BYTES }
  const response = await ctx.http(url, init as RequestInit)
  const location = REDIRECTS.includes(response.status) && response.headers.get('location')
  // A header's bytes arrive as Latin-1, and sites write this one in UTF-8.
  const to = location && URL.parse(Buffer.from(location, 'latin1').toString(), url.href)
  if (!to) return { url, response }

  await response.body?.cancel()
  const stop = (note: string) => ({ url, response, stopped: { redirect: pathOf(site, to), note } })
  if (!isOnSite(site, to)) return stop(`The redirect leaves ${site.title}, so it was not followed.`)
  if (isLogout(to)) return stop('The redirect looks like a logout, so it was not followed.')
  if (response.status >= 307) return { url, response, next: { ...request, url: to } }
  // A browser would repeat a DELETE after a 302, and so delete the page that it was sent back to.
  const kept = [...headers].filter(([name]) => !/^(content-|if-|origin$)/.test(name))
  return { url, response, next: { method: 'GET', url: to, headers: new Headers(kept) } }
}

/** Follows redirects for as long as `goesOn` lets it. */
export async function follow(
  ctx: ToolContext,
  site: Site,
  first: Request,
  goesOn: (next: Request) => boolean = () => true,
): Promise<Arrival & { next?: Request }> {
  let request = first
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const arrival = await step(ctx, site, request)
    if (!arrival.next || !goesOn(arrival.next)) return arrival
    request = arrival.next
  }
  const message = `${site.title} redirected more than ${MAX_REDIRECTS} times, last to ${request.url.pathname}.`
  throw new ToolError('UPSTREAM_ERROR', message, { details: { reason: 'TOO_MANY_REDIRECTS' } })
}
