import { createMiddleware } from 'hono/factory'
import type { Site } from '../http/site.ts'

/**
 * Moves a page from another loopback name to the public URL's: a session's cookie belongs to one
 * host. A reverse proxy that names loopback is not among the site's origins, so it cannot loop.
 */
export function toPublicHost({ origins, publicUrl }: Site) {
  const home = new URL(publicUrl).origin
  return createMiddleware(async (c, next) => {
    const { origin, pathname, search } = new URL(c.req.url)
    return origin !== home && origins.has(origin) ? c.redirect(home + pathname + search) : next()
  })
}
