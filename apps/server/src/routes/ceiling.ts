import { PolicySchema } from '@workbench/policy'
import { Hono } from 'hono'
import { type Authenticated, portalOnly } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import type { Services } from '../services.ts'

export const ceilingRoutes = ({ ceiling }: Services) =>
  new Hono<Authenticated>()
    .get('/ceiling', portalOnly, async (c) => c.json(await ceiling.get()))
    .put('/admin/ceiling', jsonBody(PolicySchema), async (c) => {
      await ceiling.set(c.req.valid('json'))
      return c.json(await ceiling.get())
    })
