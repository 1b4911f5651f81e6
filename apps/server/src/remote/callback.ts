import { CodedError, codeOf } from '@workbench/common'
import { Hono } from 'hono'
import { portalActor } from '../activity/actors.ts'
import type { Site } from '../http/site.ts'
import { CALLBACK_FAILURES, detourTo, pageWith } from '../oauth/callback.ts'
import type { People } from '../people/service.ts'
import { CALLBACK_PATH, type Remote } from './service.ts'

/** The `error` of the portal's page `/integrations?error=<CODE>`. */
type StrayCallback = 'BAD_STATE' | 'SIGNED_OUT' | 'OTHER_USER'

const stray = (error: StrayCallback) => `/integrations?error=${error}`

export interface CallbackDeps {
  remote: Remote
  people: Pick<People, 'visitorOf'>
  site: Site
}

/** Where a vendor sends the person back. A failure shows in the server's health. */
export const callbackRoute = ({ remote, people, site }: CallbackDeps) =>
  new Hono().get(CALLBACK_PATH, async (c) => {
    const url = new URL(c.req.url)
    const pending = await remote.signIns.find(url.searchParams)
    if (!pending) return c.redirect(stray('BAD_STATE'))
    const page = new URL(pending.returnTo)
    const detour = detourTo(page, url, site.publicUrl)
    if (detour) return c.redirect(detour)

    async function unused(code: StrayCallback) {
      if (pending) await remote.signIns.fail(pending, new CodedError(code, CALLBACK_FAILURES[code]))
      return c.redirect(stray(code))
    }

    const user = (await people.visitorOf(c))?.user
    if (!user) return unused('SIGNED_OUT')
    try {
      const signedIn = await remote.signIns.finish(portalActor(user), url.searchParams)
      if (!signedIn) return c.redirect(pageWith(page))
      const { server, account } = signedIn
      remote.tools.warm(server, { userId: user.id, account }).catch(() => {})
      return c.redirect(pageWith(page, { connected: account }))
    } catch (error) {
      const code = codeOf(error)
      if (code !== 'BAD_STATE' && code !== 'OTHER_USER') throw error
      return unused(code)
    }
  })
