import { serveStatic } from '@hono/node-server/serve-static'
import { Hono } from 'hono'
import { createMiddleware } from 'hono/factory'
import { builtPath } from '../product.ts'
import type { Services } from '../services.ts'
import { portalHeaders } from './headers.ts'
import { toPublicHost } from './public-host.ts'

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

/** Serves the built portal. Mounted last, at the root. */
export function portalRoutes({ site }: Services) {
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
