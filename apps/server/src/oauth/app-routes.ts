import { requireOAuth } from '@workbench/connections'
import type { Definitions } from '@workbench/core'
import { Hono } from 'hono'
import { z } from 'zod'
import { actorOf } from '../activity/actors.ts'
import type { Authenticated } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import type { OAuthService } from './service.ts'

const pasted = z
  .string()
  .trim()
  .max(4096)
  .regex(/^[\x20-\x7e]*$/, 'Has a line break, or an invisible or curly character. Copy it again.')

const AppBody = z.strictObject({
  clientId: pasted.min(1, 'Enter the client id.'),
  clientSecret: pasted.optional(),
})

interface Deps {
  oauth: Pick<OAuthService, 'apps'>
  definitions: Pick<Definitions, 'require'>
}

/** Each answers with the app's set-up as it then stands. */
export const oauthAppRoutes = ({ oauth: { apps }, definitions }: Deps) =>
  new Hono<Authenticated>()
    .get('/admin/oauth-apps/:name', async (c) =>
      c.json(
        await apps.describe(
          requireOAuth(await definitions.require(c.var.caller.userId, c.req.param('name'))),
        ),
      ),
    )
    .put('/admin/oauth-apps/:name', jsonBody(AppBody), async (c) => {
      const integration = requireOAuth(
        await definitions.require(c.var.caller.userId, c.req.param('name')),
      )
      await apps.save(integration, c.req.valid('json'), actorOf(c))
      return c.json(await apps.describe(integration))
    })
    .delete('/admin/oauth-apps/:name', async (c) => {
      const integration = requireOAuth(
        await definitions.require(c.var.caller.userId, c.req.param('name')),
      )
      await apps.remove(integration, actorOf(c))
      return c.json(await apps.describe(integration))
    })
