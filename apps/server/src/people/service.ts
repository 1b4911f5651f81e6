import { CodedError, createRateLimit, type RateLimit } from '@workbench/common'
import type { Egress } from '@workbench/egress'
import {
  createOidc,
  createProvider,
  createSignIn,
  type Oidc,
  type Session,
  type SignIn,
  type Users,
} from '@workbench/people'
import type { Store, User } from '@workbench/store'
import type { Context } from 'hono'
import { portalActor } from '../activity/actors.ts'
import type { EmitChange } from '../activity/changes.ts'
import type { Settings } from '../config/settings.ts'
import type { Site } from '../http/site.ts'
import { type SiteCookie, siteCookie } from './cookie.ts'
import { loginUrl } from './portal-urls.ts'
import { oidcSettings } from './settings.ts'

const READ_METHODS = ['GET', 'HEAD']

/** How people sign in to the portal, and who is behind a request. */
export interface People {
  signIn: SignIn
  sessionCookie: SiteCookie
  /** Counted only after a sign-in has failed, so a good one always gets through. */
  failedSignIns: RateLimit
  /** Missing when no identity provider is set. */
  oidc?: Oidc
  /** The session of an API request, which must bring both the cookie and the proof header. */
  sessionOf(c: Context): Promise<Session | undefined>
  /** The session of a top-level navigation. That can carry no header, so the cookie is enough. */
  visitorOf(c: Context): Promise<Session | undefined>
  /** The user, if their keys and grants may act now. */
  activeUser(id: string): Promise<User | undefined>
  /** A sign-in link for the owner, until someone has signed in. */
  firstLink(): Promise<string | undefined>
}

interface Deps {
  users: Users
  store: Pick<Store, 'users' | 'records' | 'leases'>
  settings: Settings
  site: Site
  egress: Pick<Egress, 'trusted'>
  emit: EmitChange
}

export function createPeople({ users, store, settings, site, egress, emit }: Deps): People {
  const oidc = oidcSettings(settings)
  const signIn = createSignIn({ users, store, emit, reauthMs: oidc?.reauthMs })
  const sessionCookie = siteCookie(site.publicUrl, 'session')
  const redirectUri = `${site.publicUrl}/api/auth/oidc/callback`

  function recordLink(user: User, { isNewUser }: { isNewUser: boolean }) {
    const action = isNewUser ? 'person.added' : 'person.changed'
    return emit(portalActor(user), { action, email: user.email, linked: true })
  }

  return {
    signIn,
    sessionCookie,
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

    async sessionOf(c) {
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

    async visitorOf(c) {
      const token = sessionCookie.get(c)
      return token ? signIn.sessions.recognize(token) : undefined
    },

    activeUser: signIn.accounts.activeUser,

    async firstLink() {
      const link = await signIn.firstLink()
      return link && loginUrl(site.publicUrl, link.token)
    },
  }
}
