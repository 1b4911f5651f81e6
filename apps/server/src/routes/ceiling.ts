import { type Ceiling, PolicySchema } from '@workbench/policy'
import { Hono } from 'hono'
import { actorOf } from '../activity/actors.ts'
import { type Authenticated, portalOnly } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'

const CeilingChange = PolicySchema.extend({ was: PolicySchema.optional() })

interface Deps {
  ceiling: Ceiling
}

export const ceilingRoutes = ({ ceiling }: Deps) =>
  new Hono<Authenticated>()
    .get('/ceiling', portalOnly, async (c) => c.json(await ceiling.get()))
    .put('/admin/ceiling', jsonBody(CeilingChange), async (c) => {
      const { was, ...policy } = c.req.valid('json')
      await ceiling.set(policy, was, actorOf(c))
      return c.json(await ceiling.get())
    })
