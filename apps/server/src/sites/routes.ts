import type { Sites } from '@workbench/sites'
import { Hono } from 'hono'
import { actorOf } from '../activity/actors.ts'
import { portalOnly, type SignedIn } from '../http/auth.ts'

/** Mounted at /api/sites. The routes of integrations add, update and remove a website. */
export const siteRoutes = ({ sites }: { sites: Sites }) =>
  new Hono<SignedIn>()
    .use(portalOnly)
    .get('/:name', async (c) => c.json(await sites.view(actorOf(c), c.req.param('name'))))
