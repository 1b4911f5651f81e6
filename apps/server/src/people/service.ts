import { personSubject } from '@workbench/activity'
import { CodedError, createRateLimit } from '@workbench/common'
import {
  createOidc,
  createProvider,
  createSignIn,
  type Session,
  type User,
} from '@workbench/people'
import type { Context } from 'hono'
import { inPortal } from '../http/auth.ts'
import type { Core } from '../services.ts'
import { siteCookie } from './cookie.ts'
import { loginUrl } from './login-url.ts'
import { oidcSettings } from './oidc-settings.ts'

const READ_METHODS = ['GET', 'HEAD']

export function createPeople({ users, store, settings, site, egress, activity }: Core) {
  const oidc = oidcSettings(settings)
  const signIn = createSignIn({ users, store, reauthMs: oidc?.reauthMs })
  const sessionCookie = siteCookie(site.publicUrl, 'session')
  const redirectUri = `${site.publicUrl}/api/auth/oidc/callback`

  function recordLink(user: User, { isNewUser }: { isNewUser: boolean }) {
    return activity.recordChange({
      actor: inPortal(user),
      door: 'portal',
      action: isNewUser ? 'person.added' : 'person.changed',
      subject: personSubject(user.email, { linked: true }),
    })
  }

  return {
    signIn,
    sessionCookie,
    /** Counted only after a sign-in has failed, so a good one always gets through. */
    failedSignIns: createRateLimit({ limit: 10, windowMs: 60_000 }),
    oidc:
      oidc &&
      createOidc({
        provider: createProvider({ ...oidc.client, redirectUri, fetch: egress.trusted }),
        allowedDomains: oidc.allowedDomains,
        signIn,
        users,
        store,
        onLinked: recordLink,
      }),

    /** The session whose cookie and proof came with an API request. */
    async sessionOf(c: Context): Promise<Session | undefined> {
      const token = sessionCookie.get(c)
      const proof = c.req.header('x-workbench-proof')
      const session = token && proof ? await signIn.sessions.verify(token, proof) : undefined
      if (!session || READ_METHODS.includes(c.req.method)) return session
      if (site.origins.has(c.req.header('origin') ?? '')) return session
      throw new CodedError(
        'ORIGIN_REQUIRED',
        `A change made with a portal session needs the header "Origin: ${site.publicUrl}".`,
      )
    },

    /** By the cookie alone, for a top-level navigation, which can carry no proof. */
    async visitorOf(c: Context): Promise<Session | undefined> {
      const token = sessionCookie.get(c)
      return token ? signIn.sessions.recognize(token) : undefined
    },

    /** The user, if their keys and grants may act now. */
    activeUser: signIn.accounts.activeUser,

    /** A sign-in link for the owner, until someone has signed in. */
    async firstLink(): Promise<string | undefined> {
      const link = await signIn.firstLink()
      return link && loginUrl(site.publicUrl, link.token)
    },
  }
}
