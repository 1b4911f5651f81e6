import type { InFlightLimit } from '@workbench/core'
import { EFFECTS } from '@workbench/policy'
import { Hono } from 'hono'
import { z } from 'zod'
import { actorOf } from '../activity/actors.ts'
import { portalOnly, type SignedIn } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import { correctEffect, managedServer, type ToolChangeDeps } from './correct-effect.ts'

const Correction = z.strictObject({
  tool: z.string().min(1).max(500),
  effect: z.enum(EFFECTS).nullable(),
})

interface Deps extends ToolChangeDeps {
  inFlight: InFlightLimit
}

/** Mounted at /api, behind authentication. No key or token opens them, so no agent does. */
export function toolChangeRoutes(deps: Deps) {
  const { definitions, toolChanges, inFlight } = deps
  return new Hono<SignedIn>()
    .get('/servers/:name/effects', portalOnly, async (c) => {
      const server = await definitions.require(c.var.session.user.id, c.req.param('name'))
      return c.json({ effects: Object.fromEntries((await toolChanges.of(server)).effects) })
    })
    .put('/servers/:name/effects', portalOnly, jsonBody(Correction), async (c) => {
      const actor = actorOf(c)
      const { tool, effect } = c.req.valid('json')
      const server = await managedServer(deps, actor, c.req.param('name'))
      const wanted = { tool, effect: effect ?? undefined, listedFor: actor.id }
      const done = await inFlight(actor.id, () => correctEffect(deps, actor, server, wanted))
      return c.json({ ...done, effect })
    })
}
