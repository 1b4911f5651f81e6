import type { Connections } from '@workbench/connections'
import { allowsIntegration } from '@workbench/policy'
import { type Context, Hono } from 'hono'
import { z } from 'zod'
import { actorOf } from '../activity/actors.ts'
import { type Authenticated, managesConnections } from '../http/auth.ts'
import { jsonBody, query } from '../http/body.ts'

export const accountQuery = query(z.object({ account: z.string().optional() }))

/** The caller's connection that the route's `:name` and `?account=` point to. */
export const targetOf = <Env extends Authenticated>(c: Context<Env>) => ({
  userId: c.get('caller').userId,
  integration: c.req.param('name') ?? '',
  account: c.req.query('account'),
})

interface Deps {
  connections: Connections
}

export const connectionRoutes = ({ connections }: Deps) =>
  new Hono<Authenticated>()
    .get('/connections', async (c) => {
      const { userId, policy } = c.var.caller
      const all = await connections.list(userId)
      const visible = all.filter(({ integration }) => allowsIntegration(policy, integration))
      return c.json({ connections: visible })
    })
    .delete('/connections/:name', managesConnections, accountQuery, async (c) => {
      await connections.disconnect(targetOf(c), actorOf(c))
      return c.json({ connected: false })
    })
    .put('/connections/:name/default', managesConnections, accountQuery, async (c) => {
      await connections.setDefault(targetOf(c), actorOf(c))
      return c.json({ isDefault: true })
    })
    .post(
      '/auth/apikey/:name',
      managesConnections,
      accountQuery,
      jsonBody(z.strictObject({ values: z.record(z.string(), z.unknown()) })),
      async (c) => {
        const { values } = c.req.valid('json')
        const { account } = await connections.saveValues(targetOf(c), values, actorOf(c))
        return c.json({ connected: true, account })
      },
    )
