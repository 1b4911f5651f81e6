import { createMiddleware } from 'hono/factory'

// Without allow-same-origin a page's origin is opaque, so the portal's storage and API are shut.
const JOT_POLICY =
  'sandbox allow-scripts allow-forms allow-modals allow-downloads allow-popups allow-popups-to-escape-sandbox'

export const jotHeaders = createMiddleware(async (c, next) => {
  await next()
  const { headers } = c.res
  // Appended, since a browser enforces every policy that a response has.
  headers.append('content-security-policy', JOT_POLICY)
  headers.set('x-content-type-options', 'nosniff')
  // The address may hold a pass.
  headers.set('referrer-policy', 'no-referrer')
  if (!headers.has('cache-control')) headers.set('cache-control', 'no-store')
})
