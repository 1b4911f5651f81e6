import { type AuthorizeError, OAUTH_PATHS } from '@workbench/agent-auth'
import { codeOf, createRateLimit } from '@workbench/common'
import { Hono } from 'hono'
import { apiHeaders } from '../http/headers.ts'
import { sourceOf } from '../http/source.ts'
import type { Services } from '../services.ts'

/** Checks a client's request, and sends the browser to the portal's consent page. */
export function authorizeRoute({ agents, people, settings, site, log }: Services) {
  const anonymousRequests = createRateLimit({ limit: 120, windowMs: 60_000 })
  const page = `${site.publicUrl}/authorize`
  const errorPage = (code: AuthorizeError) => `${page}?error=${code}`

  return new Hono().get(OAUTH_PATHS.authorize, apiHeaders, async (c) => {
    try {
      // Each request is stored. A person who is signed in is never held up by someone's flood.
      if (!(await people.visitorOf(c))) anonymousRequests.hit(sourceOf(c, settings))
    } catch (error) {
      if (codeOf(error) !== 'RATE_LIMITED') throw error
      return c.redirect(errorPage('RATE_LIMITED'))
    }

    const outcome = await agents.oauth.authorize(new URL(c.req.url).searchParams)
    if ('requestId' in outcome) return c.redirect(`${page}/${outcome.requestId}`)
    if ('redirectTo' in outcome) return c.redirect(outcome.redirectTo)
    log.info({ code: outcome.error, reason: outcome.reason }, "An agent's sign-in was refused")
    return c.redirect(errorPage(outcome.error))
  })
}
