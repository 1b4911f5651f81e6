import type { Keys } from '@workbench/agent-auth'
import { PolicySchema } from '@workbench/policy'
import type { ApiKey } from '@workbench/store'
import { Hono } from 'hono'
import { z } from 'zod'
import { actorOf } from '../activity/actors.ts'
import { portalOnly } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'

const NewKey = z.strictObject({
  name: z.string().optional(),
  policy: PolicySchema.optional(),
  expiresAt: z.int().optional(),
})
const KeyChange = NewKey.extend({ expiresAt: z.int().nullish(), was: PolicySchema.optional() })

function showKey({ id, name, hint, policy, createdAt, lastUsedAt, expiresAt }: ApiKey) {
  return { id, name, hint, policy, createdAt, lastUsedAt, expiresAt }
}

interface Deps {
  keys: Keys
}

export const keyRoutes = ({ keys }: Deps) =>
  new Hono()
    .use(portalOnly)
    .get('/', async (c) => {
      const owned = await keys.list(c.var.caller.userId)
      return c.json({ keys: owned.map(showKey) }, 200)
    })
    .post('/', jsonBody(NewKey), async (c) => {
      const { userId } = c.var.caller
      const { key, secret } = await keys.create({ ...c.req.valid('json'), userId }, actorOf(c))
      return c.json({ key: showKey(key), secret }, 201)
    })
    .patch('/:id', jsonBody(KeyChange), async (c) => {
      const { userId } = c.var.caller
      const key = await keys.update(c.req.param('id'), userId, c.req.valid('json'), actorOf(c))
      return c.json({ key: showKey(key) }, 200)
    })
    .delete('/:id', async (c) => {
      await keys.revoke(c.req.param('id'), c.var.caller.userId, actorOf(c))
      return c.json({ revoked: true }, 200)
    })
