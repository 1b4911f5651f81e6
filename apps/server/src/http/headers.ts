import { createMiddleware } from 'hono/factory'

/** No API reply is cached, or run as a page. That covers a logo's SVG, which may hold script. */
export const apiHeaders = createMiddleware((c, next) => {
  c.header('cache-control', 'no-store')
  c.header('x-content-type-options', 'nosniff')
  c.header('referrer-policy', 'no-referrer')
  c.header(
    'content-security-policy',
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox",
  )
  return next()
})
