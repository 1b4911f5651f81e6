import { CodedError, codeOf } from '@workbench/common'
import { type Context, Hono } from 'hono'
import { z } from 'zod'
import type { Settings } from '../config/settings.ts'
import { portalOnly, type SignedIn } from '../http/auth.ts'
import { jsonBody, limitBody } from '../http/body.ts'
import { sourceOf } from '../http/source.ts'
import type { People } from './service.ts'

async function endSession(c: Context, { signIn, sessionCookie }: People) {
  const token = sessionCookie.get(c)
  if (token) await signIn.sessions.end(token)
}

const SignInBody = z.object({ token: z.string(), keepOther: z.boolean().optional() })

/**
 * Refuses a link that is for someone other than the person who is signed in. If they did not notice
 * the switch, they would connect their own accounts under the other person's name.
 */
async function refuseToSwitch(c: Context, people: People, token: string) {
  const current = (await people.visitorOf(c))?.user
  const next = current && (await people.signIn.links.peek(token))
  if (!next || next.id === current.id) return
  const message = `This link signs in ${next.email}, and you are signed in as ${current.email}.`
  throw new CodedError('OTHER_PERSON', message)
}

interface Deps {
  people: People
  settings: Pick<Settings, 'TRUST_PROXY'>
}

export const signInRoutes = ({ people, settings }: Deps) =>
  new Hono()
    .get('/methods', (c) => c.json({ oidc: people.oidc !== undefined }))
    .post('/', limitBody(4, 'KiB'), jsonBody(SignInBody), async (c) => {
      const { token, keepOther } = c.req.valid('json')
      if (keepOther) await refuseToSwitch(c, people, token)
      const secrets = await people.signIn.withLink(token).catch((error) => {
        if (codeOf(error) === 'LINK_INVALID') people.failedSignIns.hit(sourceOf(c, settings))
        throw error
      })
      // The new cookie overwrites the old one, after which nobody could sign the old session out.
      await endSession(c, people)
      people.sessionCookie.set(c, secrets.token, secrets.ttlMs)
      return c.json({ proof: secrets.proof })
    })

export const sessionRoutes = ({ people }: Deps) =>
  new Hono<SignedIn>()
    .get('/', portalOnly, async (c) =>
      c.json({ user: await people.signIn.accounts.describe(c.var.session.user) }),
    )
    .delete('/', portalOnly, async (c) => {
      await endSession(c, people)
      people.sessionCookie.clear(c)
      return c.json({ signedOut: true })
    })
