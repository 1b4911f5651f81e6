import type { IncomingMessage } from 'node:http'
import { LIVE_PROTOCOL } from '@workbench/browser/live'
import { Context } from 'hono'
import type { Site } from '../http/site.ts'
import type { People } from '../people/service.ts'
import type { Admitted } from './live-socket.ts'
import type { BrowserService } from './service.ts'

export interface AdmissionDeps {
  site: Site
  people: Pick<People, 'visitorOf'>
  browser: Pick<BrowserService, 'tickets' | 'browsers'>
}

/** Admits the portal's own page, with a ticket and the cookie of the session that asked for it. */
export async function admit(
  { site, people, browser }: AdmissionDeps,
  { headers }: IncomingMessage,
): Promise<Admitted | { status: 401 | 403 }> {
  if (!site.origins.has(headers.origin ?? '')) return { status: 403 }
  const [protocol, token] = headers['sec-websocket-protocol']?.split(/\s*,\s*/) ?? []
  if (protocol !== LIVE_PROTOCOL || !token) return { status: 401 }

  const visit = new Context(
    new Request(site.publicUrl, { headers: { cookie: headers.cookie ?? '' } }),
  )
  const session = await people.visitorOf(visit)
  const ticket = session && (await browser.tickets.redeem(token, session.id))
  if (!ticket) return { status: 401 }
  const { userId, viewId } = ticket
  return {
    userId,
    watch: (viewer) => browser.browsers.of(userId).watch(viewId, viewer),
    stillSignedIn: async () => (await people.visitorOf(visit)) !== undefined,
  }
}
