import { CALLBACK_ERRORS, type CallbackError } from '@workbench/auth-oauth'
import { codeOf, messageOf } from '@workbench/common'
import { Hono } from 'hono'
import type { Services } from '../services.ts'

type Outcome = { connected: string } | { error: CallbackError }

export const callbackUrlOf = (publicUrl: string, name: string) =>
  `${publicUrl}/api/auth/plugin/${name}/callback`

export const integrationPage = (name: string) => `/integrations/${encodeURIComponent(name)}`

/**
 * A provider returns to `localhost`, but a portal opened at 127.0.0.1 has its cookie there.
 * Gives the callback's address on the origin of `page`, if it has to go on to that.
 */
export function detourTo(page: URL, callback: URL, publicUrl: string): string | undefined {
  if (page.origin === publicUrl || page.host === callback.host) return undefined
  return page.origin + callback.pathname + callback.search
}

function pageWith(page: URL, outcome: Outcome): string {
  const query = new URLSearchParams(page.search)
  query.delete('connected')
  query.delete('error')
  for (const [name, value] of Object.entries(outcome)) query.set(name, value)
  return `${page.pathname}?${query}${page.hash}`
}

/** Where a provider sends the person back. Every outcome is a page of the portal. */
export function callbackRoutes({ oauth, people, site, log }: Services) {
  async function finish(userId: string, name: string, query: URLSearchParams): Promise<Outcome> {
    try {
      return { connected: (await oauth.signIns.finish(userId, name, query)).account }
    } catch (thrown) {
      const error = CALLBACK_ERRORS.find((code) => code === codeOf(thrown)) ?? 'SIGN_IN_FAILED'
      log.warn({ integration: name, userId, error, reason: messageOf(thrown) }, 'A sign-in failed')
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

    const userId = (await people.visitorOf(c))?.user.id
    const outcome: Outcome = userId
      ? await finish(userId, name, searchParams)
      : { error: 'SIGNED_OUT' }
    const isOwn = from && pending.userId === userId
    const page = isOwn ? from : new URL(integrationPage(name), site.publicUrl)
    return c.redirect(pageWith(page, outcome))
  })
}
