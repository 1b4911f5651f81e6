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

const Shown = z.strictObject({ ids: z.array(z.string().max(100)).min(1).max(1000) })
const Acceptance = Shown.extend({ anyNumbers: z.boolean().optional() })

/** The ids that did not match, since their tools had changed again or were accepted already. */
function outdatedOf(ids: string[], done: { id: string }[]) {
  const matched = new Set(done.map(({ id }) => id))
  return ids.filter((id) => !matched.has(id))
}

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
    .get('/tool-changes', portalOnly, async (c) => {
      const { user } = c.var.session
      const added = (await definitions.list(user.id)).filter(({ kind }) => kind !== 'plugin')
      const all = added.map(async (it) => ({
        name: it.name,
        ...(await toolChanges.count(user, it)),
      }))
      const servers = (await Promise.all(all)).filter((it) => it.waiting + it.otherPeople > 0)
      return c.json({ servers })
    })
    .get('/servers/:name/changes', portalOnly, async (c) => {
      const { user } = c.var.session
      const server = await definitions.require(user.id, c.req.param('name'))
      return c.json(await inFlight(user.id, () => toolChanges.show(user, server)))
    })
    .post('/servers/:name/changes/accept', portalOnly, jsonBody(Acceptance), async (c) => {
      const actor = actorOf(c)
      const acceptance = c.req.valid('json')
      const server = await managedServer(deps, actor, c.req.param('name'))
      const done = await inFlight(actor.id, () => toolChanges.accept(actor, server, acceptance))
      const accepted = done.map(({ tool }) => tool)
      return c.json({ accepted, outdated: outdatedOf(acceptance.ids, done) })
    })
    .post('/servers/:name/changes/share', portalOnly, jsonBody(Shown), async (c) => {
      const actor = actorOf(c)
      const { ids } = c.req.valid('json')
      const server = await definitions.require(actor.id, c.req.param('name'))
      const done = await inFlight(actor.id, () => toolChanges.share(actor, server, ids))
      return c.json({ shared: done.map(({ tool }) => tool), outdated: outdatedOf(ids, done) })
    })
}
