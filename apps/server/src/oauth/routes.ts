import { type Connections, requireOAuth } from '@workbench/connections'
import type { Definitions, InFlightLimit } from '@workbench/core'
import { Hono } from 'hono'
import { z } from 'zod'
import { type Authenticated, portalOnly } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import type { Site } from '../http/site.ts'
import { integrationPage, portalPath } from '../people/portal-urls.ts'
import { accountQuery, targetOf } from '../routes/connections.ts'
import type { OAuthService } from './service.ts'

const StartBody = z.strictObject({
  instance: z.string().trim().max(300).optional(),
  returnTo: portalPath.optional(),
})

interface Deps {
  oauth: Pick<OAuthService, 'apps'>
  connections: Pick<Connections, 'startSignIn'>
  inFlight: InFlightLimit
  definitions: Pick<Definitions, 'require'>
  site: Site
}

/** Mounted at /api, behind authentication. */
export function oauthApiRoutes({ oauth, connections, definitions, inFlight, site }: Deps) {
  return new Hono<Authenticated>()
    .get('/auth/plugin/:name', portalOnly, async (c) => {
      const integration = requireOAuth(
        await definitions.require(c.var.caller.userId, c.req.param('name')),
      )
      const configured = (await oauth.apps.find(integration)) !== undefined
      return c.json({ configured, instances: oauth.apps.instances(integration) })
    })
    .post('/auth/plugin/:name/start', portalOnly, accountQuery, jsonBody(StartBody), async (c) => {
      const { instance, returnTo: path = integrationPage(c.req.param('name')) } =
        c.req.valid('json')
      const returnTo = new URL(path, c.req.header('origin') ?? site.publicUrl).href
      const target = targetOf(c)
      const definition = await definitions.require(target.userId, target.integration)
      const start = () => connections.startSignIn(definition, target, { instance, returnTo })
      return c.json({ url: await inFlight(target.userId, start) })
    })
}
