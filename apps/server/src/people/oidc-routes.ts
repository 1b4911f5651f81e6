import { CodedError, createRateLimit, type Logger, messageOf, randomToken } from '@workbench/common'
import { OIDC_ATTEMPT_TTL_MS, signInErrorCodeOf } from '@workbench/people'
import { type Context, Hono } from 'hono'
import { z } from 'zod'
import type { Settings } from '../config/settings.ts'
import { query } from '../http/body.ts'
import type { Site } from '../http/site.ts'
import { sourceOf } from '../http/source.ts'
import { siteCookie } from './cookie.ts'
import { portalPath } from './portal-urls.ts'
import type { People } from './service.ts'

const Start = z.object({ next: portalPath.default('/') })

interface Deps {
  people: Pick<People, 'oidc' | 'failedSignIns'>
  settings: Pick<Settings, 'TRUST_PROXY'>
  site: Site
  log: Logger
}

export function oidcRoutes({ people, settings, site, log }: Deps) {
  const browserCookie = siteCookie(site.publicUrl, 'oidc')
  // Each start stores a row. The limit leaves room for an office behind one address.
  const starts = createRateLimit({ limit: 600, windowMs: 60_000 })
  const { protocol } = new URL(site.publicUrl)

  function oidc() {
    if (people.oidc) return people.oidc
    throw new CodedError('OIDC_NOT_CONFIGURED', 'OIDC_ISSUER is not set.')
  }

  /** The person gets the code, and the operator the reason. */
  function refuse(c: Context, error: unknown, next: string) {
    let code = signInErrorCodeOf(error)
    try {
      people.failedSignIns.hit(sourceOf(c, settings))
      log.warn({ code, reason: messageOf(error) }, 'An OIDC sign-in failed')
    } catch (limited) {
      code = signInErrorCodeOf(limited)
    }
    const params = new URLSearchParams({ error: code, ...(next !== '/' && { next }) })
    return c.redirect(`/login?${params}`)
  }

  return new Hono()
    .get('/start', query(Start), async (c) => {
      const { next } = c.req.valid('query')
      // The provider returns to the public URL, where a cookie set on 127.0.0.1 would not arrive.
      const origin = `${protocol}//${c.req.header('host')}`
      if (origin !== site.publicUrl && site.origins.has(origin)) {
        return c.redirect(`${site.publicUrl}${c.req.path}?${new URLSearchParams({ next })}`)
      }
      try {
        starts.hit(sourceOf(c, settings))
        // Kept when there is one, so that sign-ins in two tabs can both finish.
        const browser = browserCookie.get(c) || randomToken()
        const url = await oidc().start(browser, next)
        browserCookie.set(c, browser, OIDC_ATTEMPT_TTL_MS)
        return c.redirect(url)
      } catch (error) {
        return refuse(c, error, next)
      }
    })
    .get('/callback', async (c) => {
      const answer = new URL(c.req.url).searchParams
      let next = '/'
      try {
        const attempt = await oidc().resume(browserCookie.get(c) ?? '', answer)
        next = attempt.next
        const token = await oidc().finish(attempt, answer)
        return c.redirect(`/login?${new URLSearchParams({ next })}#${token}`)
      } catch (error) {
        return refuse(c, error, next)
      }
    })
}
