import { verifiedHostOf } from '@workbench/agent-auth'
import { PolicySchema } from '@workbench/policy'
import type { Grant } from '@workbench/store'
import { Hono } from 'hono'
import { z } from 'zod'
import { actorOf } from '../activity/actors.ts'
import { portalOnly } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import type { Site } from '../http/site.ts'
import type { Agents } from './service.ts'

const Decision = z.strictObject({ approve: z.boolean(), policy: PolicySchema.optional() })
const GrantChange = z.strictObject({
  name: z.string().optional(),
  policy: PolicySchema.optional(),
  was: PolicySchema.optional(),
})

interface Deps {
  agents: Pick<Agents, 'oauth'>
  site: Site
}

export function grantRoutes({ agents: { oauth }, site }: Deps) {
  function showGrant(grant: Grant) {
    const { id, name, policy, redirectHost, createdAt, lastUsedAt } = grant
    const clientHost = verifiedHostOf(grant.clientId)
    const resource = site.publicUrl + grant.audience
    return { id, name, clientHost, redirectHost, resource, policy, createdAt, lastUsedAt }
  }

  return (
    new Hono()
      .use(portalOnly)
      .get('/requests/:id', async (c) =>
        c.json(await oauth.describeRequest(c.req.param('id')), 200),
      )
      // The page goes to `redirectTo` by script: CSP's form-action would stop a form's redirect.
      .post('/requests/:id', jsonBody(Decision), async (c) => {
        const decision = { ...c.req.valid('json'), userId: c.var.caller.userId }
        return c.json(await oauth.decide(c.req.param('id'), decision, actorOf(c)), 200)
      })
      .get('/', async (c) => {
        const grants = await oauth.grants.list(c.var.caller.userId)
        return c.json({ agents: grants.map(showGrant) }, 200)
      })
      .patch('/:id', jsonBody(GrantChange), async (c) => {
        const { userId } = c.var.caller
        const grant = await oauth.grants.update(
          c.req.param('id'),
          userId,
          c.req.valid('json'),
          actorOf(c),
        )
        return c.json({ agent: showGrant(grant) }, 200)
      })
      .delete('/:id', async (c) => {
        await oauth.grants.revoke(c.req.param('id'), c.var.caller.userId, actorOf(c))
        return c.json({ revoked: true }, 200)
      })
  )
}
