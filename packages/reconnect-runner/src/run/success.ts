import type { Cookie, Page } from 'playwright-core'
import { poll } from './poll.ts'
import type { Site } from './site.ts'
import type { RunOptions } from './types.ts'

/** Each probe is a request to the site, so they thin out to one a second. */
const LONGEST_PAUSE_MS = 1000

/** Polls until the site's cookies prove a session, and returns them. */
export function awaitSession(
  { auth, context, isAlive }: RunOptions,
  { page, site }: { page: Page; site: Site },
  signal: AbortSignal,
): Promise<Cookie[]> {
  const probe = auth.session?.probe
  const siteCookies = async () => (await context.cookies()).filter(site.owns)

  async function isSignedIn(cookies: Cookie[]): Promise<boolean> {
    if (isAlive) return isAlive(cookies)
    if (probe) {
      const response = await context.request.get(site.resolve(probe.path), { maxRedirects: 0 })
      return probe.alive.includes(response.status())
    }
    // Chromium's error page has left loginUrl too.
    return page.url().startsWith('http') && !page.url().startsWith(site.resolve('loginUrl'))
  }

  async function attempt() {
    const cookies = await siteCookies()
    // A probe that fails says nothing about the login, so the next one decides.
    if (cookies.length === 0 || !(await isSignedIn(cookies).catch(() => false))) return undefined
    // The caller's probe proved the cookies that it was given. The others go by the context's,
    // which may have changed since they were read.
    return isAlive ? cookies : siteCookies()
  }

  return poll(attempt, signal, LONGEST_PAUSE_MS)
}
