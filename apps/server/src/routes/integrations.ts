import { CodedError } from '@workbench/common'
import type { InFlightLimit } from '@workbench/core'
import { ExecutionSchema, type Gateway } from '@workbench/gateway'
import type { Ceiling } from '@workbench/policy'
import type { Registry } from '@workbench/registry'
import { Hono } from 'hono'
import { type Authenticated, portalOnly } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import { exactJson } from '../http/json.ts'

interface Deps {
  gateway: Pick<Gateway, 'catalog' | 'execute'>
  registry: Pick<Registry, 'logo'>
  inFlight: InFlightLimit
  ceiling: Pick<Ceiling, 'over'>
}

export const integrationRoutes = ({ gateway, registry, inFlight, ceiling }: Deps) =>
  new Hono<Authenticated>()
    .get('/integrations', async (c) => {
      const integrations = await gateway.catalog.integrations(c.var.caller)
      return c.json({
        integrations: integrations.map(({ auth, ...rest }) => ({ ...rest, authType: auth.type })),
      })
    })
    .get('/integrations/:name', async (c) => {
      const integration = await gateway.catalog.integration(c.var.caller, c.req.param('name'))
      const tools = await gateway.catalog.tools(c.var.caller, integration.name)
      return exactJson(c, { ...integration, authType: integration.auth.type, tools })
    })
    .get('/integrations/:name/logo', (c) => {
      const logo = registry.logo(c.req.param('name'))
      if (!logo) throw new CodedError('LOGO_NOT_FOUND', 'That integration has no logo.')
      return c.body(new Uint8Array(logo.bytes), 200, { 'content-type': logo.type })
    })
    // A tool that fails is what the person came to see, so either outcome is a 200.
    .post('/integrations/:name/try', portalOnly, jsonBody(ExecutionSchema.strict()), async (c) => {
      const caller = { ...c.var.caller, policy: await ceiling.over({}) }
      const execution = {
        ...c.req.valid('json'),
        integration: c.req.param('name'),
        door: 'portal' as const,
      }
      const outcome = await inFlight(caller.userId, () =>
        gateway.execute(caller, execution, c.req.raw.signal),
      )
      return exactJson(c, { outcome })
    })
