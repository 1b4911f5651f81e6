import { codeOf } from '@workbench/common'
import { type Context, Hono } from 'hono'
import { z } from 'zod'
import { portalOnly, type SignedIn } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import { sourceOf } from '../http/source.ts'
import type { Services } from '../services.ts'

async function endSession(c: Context, { signIn, sessionCookie }: Services['people']) {
  const token = sessionCookie.get(c)
  if (token) await signIn.sessions.end(token)
}

export const signInRoutes = ({ people, settings }: Services) =>
  new Hono()
    .get('/methods', (c) => c.json({ oidc: people.oidc !== undefined }))
    .post('/', jsonBody(z.object({ token: z.string() })), async (c) => {
      const secrets = await people.signIn.withLink(c.req.valid('json').token).catch((error) => {
        if (codeOf(error) === 'LINK_INVALID') people.failedSignIns.hit(sourceOf(c, settings))
        throw error
      })
      // The session that this one replaces could never be signed out of.
      await endSession(c, people)
      people.sessionCookie.set(c, secrets.token, secrets.ttlMs)
      return c.json({ proof: secrets.proof })
    })

export const sessionRoutes = ({ people }: Services) =>
  new Hono<SignedIn>()
    .get('/', portalOnly, async (c) =>
      c.json({ user: await people.signIn.accounts.describe(c.var.session.user) }),
    )
    .delete('/', portalOnly, async (c) => {
      await endSession(c, people)
      people.sessionCookie.clear(c)
      return c.json({ signedOut: true })
    })
