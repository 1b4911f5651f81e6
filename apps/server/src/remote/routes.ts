import type { InFlightLimit } from '@workbench/core'
import type { Users } from '@workbench/people'
import { EFFECTS } from '@workbench/policy'
import { ServerSettings } from '@workbench/remote-mcp'
import { Hono } from 'hono'
import { z } from 'zod'
import { portalOnly, type SignedIn } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import type { Site } from '../http/site.ts'
import { integrationPage } from '../people/portal-urls.ts'
import { type CallbackDeps, callbackRoute } from './callback.ts'
import { correctEffect } from './effects.ts'
import { CLIENT_PATH, type Remote } from './service.ts'

const shared = z.boolean().default(false)
const New = ServerSettings.extend({ name: z.string(), url: z.string(), shared })
const Import = z.strictObject({ text: z.string(), shared })
const Correction = z.strictObject({
  tool: z.string().min(1).max(500),
  effect: z.enum(EFFECTS).nullable(),
})
const Key = z.strictObject({
  headers: z.record(z.string(), z.string()).optional(),
  url: z.string().optional(),
})
const SignIn = z.strictObject({
  /** The connect link to come back to. */
  link: z
    .string()
    .regex(/^[\w-]{1,100}$/)
    .optional(),
})

interface Deps {
  remote: Remote
  users: Pick<Users, 'list'>
  site: Site
  inFlight: InFlightLimit
}

function serverRoutes({ remote, users, site, inFlight }: Deps) {
  const { servers, callbackUrl } = remote
  return new Hono<SignedIn>()
    .use(portalOnly)
    .get('/', async (c) => {
      const { user } = c.var.session
      const [servers, presets] = await Promise.all([remote.list(user), remote.presets(user.id)])
      // A member cannot replace a shared key, and needs to know whom to ask.
      const needsAdmin = servers.some((it) => it.status.state === 'key_refused' && !it.canManage)
      const people = needsAdmin ? await users.list() : []
      const admins = people.filter((it) => it.admin && !it.suspended).map(({ email }) => email)
      return c.json({ servers, presets, callbackUrl, admins })
    })
    .post('/', jsonBody(New), async (c) => {
      const { name } = await servers.add(c.var.session.user, c.req.valid('json'))
      return c.json({ name }, 201)
    })
    .post('/import', jsonBody(Import), async (c) =>
      c.json(await remote.import(c.var.session.user, c.req.valid('json'))),
    )
    .patch('/:name', jsonBody(ServerSettings), async (c) => {
      await servers.update(c.var.session.user, c.req.param('name'), c.req.valid('json'))
      return c.json({ updated: true })
    })
    .delete('/:name', async (c) => {
      await servers.remove(c.var.session.user, c.req.param('name'))
      return c.json({ removed: true })
    })
    .put('/:name/key', jsonBody(Key), async (c) => {
      const { user } = c.var.session
      const key = c.req.valid('json')
      await inFlight(user.id, () => remote.replaceKey(user, c.req.param('name'), key))
      return c.json({ updated: true })
    })
    .put('/:name/effects', jsonBody(Correction), async (c) => {
      const { user } = c.var.session
      const { tool, effect } = c.req.valid('json')
      const wanted = { server: c.req.param('name'), tool, effect: effect ?? undefined }
      const correct = () => correctEffect(remote, user, { ...wanted, listedFor: user.id })
      return c.json({ ...(await inFlight(user.id, correct)), effect })
    })
    .post('/:name/check', async (c) => {
      const { user } = c.var.session
      return c.json(await inFlight(user.id, () => remote.check(user, c.req.param('name'))))
    })
    .post('/:name/sign-in', jsonBody(SignIn), async (c) => {
      const { id } = c.var.session.user
      const name = c.req.param('name')
      const { link } = c.req.valid('json')
      const path = link ? `/connect/${link}` : integrationPage(name)
      const returnTo = (c.req.header('origin') ?? site.publicUrl) + path
      return c.json({ url: await inFlight(id, () => remote.startSignIn(id, name, returnTo)) })
    })
    .delete('/:name/sign-in', async (c) => {
      await remote.signOut(c.var.session.user.id, c.req.param('name'))
      return c.json({ signedIn: false })
    })
}

/** Mounted at /api, behind authentication. */
export const remoteApiRoutes = (deps: Deps) => new Hono().route('/servers', serverRoutes(deps))

/** Mounted at the root, ahead of authentication. */
export function remoteOpenRoutes(deps: CallbackDeps) {
  const { clientDocument } = deps.remote
  return new Hono()
    .route('/', callbackRoute(deps))
    .get(CLIENT_PATH, (c) => (clientDocument ? c.json(clientDocument) : c.notFound()))
}
