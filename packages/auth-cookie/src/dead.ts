import type { Site } from './site.ts'

/** Whether the response says, by the site's `session.dead` rule, that the session has ended. */
export function isDeadResponse({ session, loginUrl }: Site, response: Response): boolean {
  const { status, headers } = response
  if (!session?.dead.status.includes(status)) return false
  const { redirectTo } = session.dead
  if (redirectTo === undefined || status < 300 || status > 399) return true

  const base = response.url || loginUrl
  const location = headers.get('location')
  const target = location === null ? null : URL.parse(location, base)
  return target?.pathname.startsWith(new URL(redirectTo, base).pathname) ?? false
}
