import { serveStatic } from '@hono/node-server/serve-static'
import { Hono } from 'hono'
import { createMiddleware } from 'hono/factory'
import type { Site } from '../http/site.ts'
import { builtPath } from '../product.ts'

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  // Logos need the session's proof, so the portal fetches them and shows them as data: URLs.
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ')

const portalHeaders = createMiddleware((c, next) => {
  c.header('content-security-policy', POLICY)
  c.header('x-frame-options', 'DENY')
  c.header('x-content-type-options', 'nosniff')
  c.header('referrer-policy', 'no-referrer')
  return next()
})

/**
 * Moves a page from another loopback name to the public URL's: a session's cookie belongs to one
 * host. A reverse proxy that names loopback is not among the site's origins, so it cannot loop.
 */
function toPublicHost({ origins, publicUrl }: Site) {
  const home = new URL(publicUrl).origin
  return createMiddleware(async (c, next) => {
    const { origin, pathname, search } = new URL(c.req.url)
    return origin !== home && origins.has(origin) ? c.redirect(home + pathname + search) : next()
  })
}

// A program that asks for a missing route under these must get a 404, not a web page.
const NOT_A_PAGE = /^\/(api|mcp|rest|c|j|oauth|metrics|assets|\.well-known)(\/|$)/

const pagesOnly = createMiddleware(async (c, next) =>
  NOT_A_PAGE.test(c.req.path) ? c.notFound() : next(),
)

const cached = (cacheControl: string) =>
  createMiddleware(async (c, next) => {
    await next()
    if (c.res.ok) c.header('cache-control', cacheControl)
  })

interface Deps {
  site: Site
}

/** Serves the built portal. Mounted last, at the root. */
export function portalRoutes({ site }: Deps) {
  const root = builtPath('portal')
  return (
    new Hono()
      // An asset's name holds a hash of its content.
      .get(
        '/assets/*',
        portalHeaders,
        cached('public, max-age=31536000, immutable'),
        serveStatic({ root }),
      )
      .get(
        '*',
        pagesOnly,
        toPublicHost(site),
        portalHeaders,
        cached('no-cache'),
        serveStatic({ root, path: 'index.html' }),
      )
  )
}
