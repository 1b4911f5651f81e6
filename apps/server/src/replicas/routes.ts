import { Hono } from 'hono'
import type { BrowserService } from '../browser/service.ts'
import type { Settings } from '../config/settings.ts'
import { limitBody } from '../http/body.ts'
import { TICKET_HEADER } from './post.ts'
import { CALL_PATH } from './replicas.ts'

/** Room for the largest call that an agent may send, once it is sealed. */
const MAX_MIB = 24

interface Deps {
  settings: Pick<Settings, 'INTERNAL_URL'>
  browser: Pick<BrowserService, 'replicas'>
}

/**
 * Mounted at the root, before the host check: replicas call each other by INTERNAL_URL.
 * Browser work is forwarded by the services that do it, so /api needs no middleware for that.
 */
export function internalRoutes({ settings, browser }: Deps) {
  const routes = new Hono()
  if (!settings.INTERNAL_URL) return routes
  return routes.post(
    CALL_PATH,
    async (c, next) => {
      await browser.replicas.open(c.req.header(TICKET_HEADER) ?? '')
      await next()
    },
    limitBody(MAX_MIB),
    async (c) => c.text(await browser.replicas.answer(await c.req.text(), c.req.raw.signal)),
  )
}
