import { Hono } from 'hono'
import { type Authenticated, portalOnly } from '../http/auth.ts'
import type { Services } from '../services.ts'

export const connectLinkRoutes = ({ gateway }: Services) =>
  new Hono<Authenticated>().get('/connect/:id', portalOnly, async (c) =>
    c.json(await gateway.connectLinks.open(c.var.caller.userId, c.req.param('id'))),
  )
