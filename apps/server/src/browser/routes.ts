import { Hono } from 'hono'
import { z } from 'zod'
import { actorOf } from '../activity/actors.ts'
import type { Cookies } from '../cookie/service.ts'
import { type Authenticated, portalOnly } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import { MAX_BLOCKED_DOMAINS } from './blocked-domains.ts'
import type { BrowserService } from './service.ts'

const Control = z.object({ by: z.enum(['person', 'agent']) })
const Domains = z.object({ domains: z.array(z.string()).min(1).max(MAX_BLOCKED_DOMAINS) })

interface Deps {
  browser: Pick<BrowserService, 'browsers' | 'tickets' | 'reset'>
  cookies: Pick<Cookies, 'reshare'>
}

/** Mounted at /api, behind authentication. */
export const browserApiRoutes = ({ browser: { browsers, tickets, reset }, cookies }: Deps) =>
  new Hono<Authenticated>()
    .get('/browser', portalOnly, async (c) =>
      c.json(await browsers.of(c.var.caller.userId).status()),
    )
    .post('/browser/control', portalOnly, jsonBody(Control), async (c) => {
      const browser = browsers.of(c.var.caller.userId)
      await browser.setControl(c.req.valid('json').by)
      return c.json(await browser.status())
    })
    .post('/browser/reset', portalOnly, async (c) => {
      const { userId } = c.var.caller
      await reset(userId, actorOf(c))
      await cookies.reshare(userId)
      return c.json(await browsers.of(userId).status())
    })
    .post('/browser/views/:viewId/ticket', portalOnly, async (c) => {
      const { id: sessionId, user } = c.var.session
      const viewId = c.req.param('viewId')
      await browsers.of(user.id).checkView(viewId)
      return c.json({ ticket: await tickets.issue({ userId: user.id, sessionId, viewId }) })
    })

/** Mounted at /api/admin/blocked-domains, behind the check for admins. */
export const blockedDomainRoutes = ({ blockedDomains }: Pick<BrowserService, 'blockedDomains'>) =>
  new Hono<Authenticated>()
    .get('/', async (c) => c.json({ domains: await blockedDomains.list() }))
    .post('/', jsonBody(Domains), async (c) => {
      await blockedDomains.block(c.req.valid('json').domains, actorOf(c))
      return c.json({ domains: await blockedDomains.list() })
    })
    .delete('/:domain', async (c) => {
      await blockedDomains.unblock(c.req.param('domain'), actorOf(c))
      return c.json({ domains: await blockedDomains.list() })
    })
