import { CALLBACK_ERRORS, type CallbackError } from '@workbench/auth-oauth'
import { codeOf, type Logger, messageOf } from '@workbench/common'
import type { ConnectLinks, Definitions } from '@workbench/core'
import type { User } from '@workbench/store'
import { Hono } from 'hono'
import { portalActor } from '../activity/actors.ts'
import type { Site } from '../http/site.ts'
import { integrationPage } from '../people/portal-urls.ts'
import type { People } from '../people/service.ts'
import type { OAuthService } from './service.ts'

type Outcome = { connected: string } | { error: CallbackError }

/** What an agent that waits at a link is told. A provider's own words are not passed on. */
export const CALLBACK_FAILURES: Record<CallbackError, string> = {
  CONSENT_REFUSED: "Access was refused, by the user or by their organization's rules.",
  BAD_STATE: 'The sign-in took too long, or was already used. Start it again.',
  OTHER_USER: "The sign-in came back in someone else's workbench session. Start it again.",
  SIGNED_OUT: 'The user was signed out of workbench before the sign-in finished. Start it again.',
  CLIENT_REJECTED: 'The service did not accept the OAuth app. An admin should check its settings.',
  PROVIDER_DOWN: 'The service did not answer. Try again in a moment.',
  SIGN_IN_FAILED: "The sign-in did not finish. An admin finds the cause in the server's log.",
}

/**
 * A provider returns to `localhost`, but a portal opened at 127.0.0.1 has its cookie there.
 * Gives the callback's address on the origin of `page`, if it has to go on to that.
 */
export function detourTo(page: URL, callback: URL, publicUrl: string): string | undefined {
  if (page.origin === publicUrl || page.host === callback.host) return undefined
  return page.origin + callback.pathname + callback.search
}

/** The page that the person came from, with this sign-in's outcome in place of an earlier one's. */
export function pageWith(page: URL, outcome?: Outcome): string {
  const query = new URLSearchParams(page.search)
  query.delete('connected')
  query.delete('error')
  for (const [name, value] of Object.entries(outcome ?? {})) query.set(name, value)
  return page.pathname + (query.size > 0 ? `?${query}` : '') + page.hash
}

interface Deps {
  oauth: Pick<OAuthService, 'signIns'>
  connectLinks: Pick<ConnectLinks, 'attempted'>
  definitions: Pick<Definitions, 'get'>
  people: Pick<People, 'visitorOf'>
  site: Site
  log: Logger
}

/** Where a provider sends the person back. Every outcome is a page of the portal. */
export function callbackRoutes({ oauth, connectLinks, definitions, people, site, log }: Deps) {
  async function finish(user: User, name: string, query: URLSearchParams): Promise<Outcome> {
    try {
      return { connected: (await oauth.signIns.finish(portalActor(user), name, query)).account }
    } catch (thrown) {
      const error = CALLBACK_ERRORS.find((code) => code === codeOf(thrown)) ?? 'SIGN_IN_FAILED'
      log.warn(
        { integration: name, userId: user.id, error, reason: messageOf(thrown) },
        'A sign-in failed',
      )
      return { error }
    }
  }

  return new Hono().get('/api/auth/plugin/:name/callback', async (c) => {
    const name = c.req.param('name')
    const url = new URL(c.req.url)
    const { searchParams } = url
    const pending = await oauth.signIns.find(name, searchParams)
    const from = pending && new URL(pending.returnTo)
    const detour = from && detourTo(from, url, site.publicUrl)
    if (detour) return c.redirect(detour)

    const user = (await people.visitorOf(c))?.user
    const userId = user?.id
    const outcome: Outcome = user ? await finish(user, name, searchParams) : { error: 'SIGNED_OUT' }
    // A state that has expired no longer says who began the sign-in.
    const target =
      pending ?? (userId && (await definitions.get(userId, name)) && { userId, integration: name })
    if (target && 'error' in outcome) {
      const code = outcome.error
      await connectLinks.attempted(target, { code, message: CALLBACK_FAILURES[code] })
    }
    const isOwn = from && pending.userId === userId
    const page = isOwn ? from : new URL(integrationPage(name), site.publicUrl)
    return c.redirect(pageWith(page, outcome))
  })
}
