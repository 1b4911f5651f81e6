import { type Cookie, probeSession, siteCookies } from '@workbench/auth-cookie'
import type { Context } from '../context.ts'
import { fingerprint, type Login } from '../logins.ts'
import type { SiteAccount } from '../site.ts'

const PROBE_MS = 10_000

/** The cookies as the probe left them, or nothing unless it found them alive. */
export async function provenAlive({ fetch, now }: Context, site: SiteAccount, cookies: Cookie[]) {
  const signal = AbortSignal.timeout(PROBE_MS)
  const probing = probeSession({ site: site.auth, cookies, fetch, now, signal })
  const result = await probing.catch(() => undefined)
  return result?.state === 'alive' ? result.cookies : undefined
}

/** Other cookies for the site from the user's profiles. With no probe, they are yet to be proved. */
export async function findInProfiles(context: Context, site: SiteAccount, ended: Login) {
  const { browsers, choices, now } = context
  const { userId, account, auth } = site
  const profiles = [await browsers.loginCookies(userId, account)]
  const { sharedDomains } = await choices.get(site)
  if (sharedDomains.length > 0) profiles.push(await browsers.agentCookies(userId))

  const known = [...ended.tried, fingerprint(ended.cookies)]
  for (const profile of profiles) {
    const cookies = siteCookies(auth, profile, now())
    if (cookies.length === 0 || known.includes(fingerprint(cookies))) continue
    if (!auth.session?.probe) return { cookies, unproved: true }
    const alive = await provenAlive(context, site, cookies)
    if (alive) return { cookies: alive }
  }
  return undefined
}
