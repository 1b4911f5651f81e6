import type { ConnectLinks } from '@workbench/core'
import { Hono } from 'hono'
import { z } from 'zod'
import { type Authenticated, portalOnly } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'

const AccountBody = z.strictObject({ account: z.string() })

interface Deps {
  connectLinks: ConnectLinks
}

export const connectLinkRoutes = ({ connectLinks }: Deps) =>
  new Hono<Authenticated>()
    .get('/connect/:id', portalOnly, async (c) =>
      c.json(await connectLinks.open(c.var.caller.userId, c.req.param('id'))),
    )
    .put('/connect/:id/account', portalOnly, jsonBody(AccountBody), async (c) => {
      const { account } = c.req.valid('json')
      return c.json(
        await connectLinks.moveToNewAccount(c.var.caller.userId, c.req.param('id'), account),
      )
    })
