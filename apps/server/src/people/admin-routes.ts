import type { Logger } from '@workbench/common'
import type { LinkToken, Users } from '@workbench/people'
import { Hono } from 'hono'
import { z } from 'zod'
import { actorOf } from '../activity/actors.ts'
import type { SignedIn } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import type { Site } from '../http/site.ts'
import { loginUrl } from './portal-urls.ts'
import type { People } from './service.ts'

const Invitation = z.strictObject({ email: z.string().max(320), admin: z.boolean().optional() })
const Change = z.strictObject({ admin: z.boolean().optional(), suspended: z.boolean().optional() })

interface Deps {
  people: Pick<People, 'signIn'>
  users: Users
  site: Site
  log: Logger
}

export function adminRoutes({ people, users, site, log }: Deps) {
  const { accounts, links, administration, linkFromAdmin } = people.signIn
  const showLink = ({ token, expiresAt }: LinkToken) => ({
    link: loginUrl(site.publicUrl, token),
    expiresAt,
  })

  return new Hono<SignedIn>()
    .get('/', async (c) => {
      const everyone = await users.list()
      return c.json({ users: await Promise.all(everyone.map(accounts.describe)) })
    })
    .post('/', jsonBody(Invitation), async (c) => {
      const { email, admin } = c.req.valid('json')
      const user = await accounts.describe(await users.add(email, { admin }, actorOf(c)))
      return c.json({ user, ...showLink(await links.invite(user.id)) })
    })
    .post('/:id/link', async (c) => {
      const user = await users.byId(c.req.param('id'))
      const link = await linkFromAdmin(actorOf(c), user.id)
      log.info({ admin: c.var.session.user.email, user: user.email }, 'Made a sign-in link')
      return c.json(showLink(link))
    })
    .patch('/:id', jsonBody(Change), async (c) => {
      const user = await administration.change(c.req.param('id'), c.req.valid('json'), actorOf(c))
      return c.json({ user: await accounts.describe(user) })
    })
    .delete('/:id', async (c) => {
      await administration.remove(c.req.param('id'), actorOf(c))
      return c.json({ removed: true })
    })
}
