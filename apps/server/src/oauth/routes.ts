import { requireOAuth } from '@workbench/connections'
import { Hono } from 'hono'
import { z } from 'zod'
import { type Authenticated, portalOnly } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import { portalPath } from '../people/portal-path.ts'
import { accountQuery, targetOf } from '../routes/connections.ts'
import type { Services } from '../services.ts'
import { oauthAppRoutes } from './app-routes.ts'
import { callbackRoutes, integrationPage } from './callback.ts'

const StartBody = z.strictObject({
  instance: z.string().trim().max(300).optional(),
  returnTo: portalPath.optional(),
})

/** Mounted at the root, ahead of authentication. */
export const oauthOpenRoutes = callbackRoutes

/** Mounted at /api, behind authentication. */
export function oauthApiRoutes(services: Services) {
  const { oauth, registry, site } = services
  return new Hono<Authenticated>()
    .get('/auth/plugin/:name', portalOnly, async (c) => {
      const integration = requireOAuth(registry, c.req.param('name'))
      const configured = (await oauth.apps.find(integration)) !== undefined
      return c.json({ configured, instances: oauth.apps.instances(integration) })
    })
    .post('/auth/plugin/:name/start', portalOnly, accountQuery, jsonBody(StartBody), async (c) => {
      const { instance, returnTo: path = integrationPage(c.req.param('name')) } =
        c.req.valid('json')
      const returnTo = new URL(path, c.req.header('origin') ?? site.publicUrl).href
      return c.json({ url: await oauth.signIns.start(targetOf(c), { instance, returnTo }) })
    })
    .route('/', oauthAppRoutes(services))
}
