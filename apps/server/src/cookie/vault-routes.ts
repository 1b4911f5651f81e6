import { Hono } from 'hono'
import { z } from 'zod'
import { actorOf } from '../activity/actors.ts'
import { type Authenticated, portalOnly } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import type { Cookies } from './service.ts'

const Entry = z.strictObject({ value: z.string(), kind: z.enum(['secret', 'totp']).optional() })

interface Deps {
  cookies: Pick<Cookies, 'vault'>
}

export const vaultRoutes = ({ cookies: { vault } }: Deps) =>
  new Hono<Authenticated>()
    .get('/vault', portalOnly, async (c) =>
      c.json({ entries: await vault.list(c.var.caller.userId) }),
    )
    .put('/vault/:entry', portalOnly, jsonBody(Entry), async (c) => {
      const entry = { name: c.req.param('entry'), ...c.req.valid('json') }
      return c.json(await vault.put(c.var.caller.userId, entry, actorOf(c)))
    })
    .delete('/vault/:entry', portalOnly, async (c) => {
      await vault.delete(c.var.caller.userId, c.req.param('entry'), actorOf(c))
      return c.json({ deleted: true })
    })
