import { siteCookies } from '@workbench/auth-cookie'
import { type Accepted, checkCookies, probe } from '../check.ts'
import type { Context } from '../context.ts'
import { fingerprint, type Login } from '../logins.ts'
import type { SiteAccount } from '../site.ts'

/** A session that was taken for dead may work after all, as when the site was failing over. */
export async function recheck(context: Context, site: SiteAccount, ended: Login) {
  if (ended.state !== 'dead') return undefined
  const verdict = await checkCookies(context, site, ended.cookies)
  return verdict.state === 'alive' ? verdict : undefined
}

/**
 * A live session of the same site user, from the person's browser profiles. Anyone may have logged
 * in there since, so nothing is taken unless the probe says whose session it is.
 */
export async function findInProfiles(
  context: Context,
  site: SiteAccount,
  ended: Login,
): Promise<Accepted | undefined> {
  if (ended.identity === undefined) return undefined
  const { browsers, choices, now } = context
  const { ownerId, account, auth } = site
  const profiles = [await browsers.loginCookies(ownerId, account)]
  const { sharedDomains } = await choices.get(site)
  if (sharedDomains.length > 0) profiles.push(await browsers.agentCookies(ownerId))

  for (const profile of profiles) {
    const cookies = siteCookies(auth, profile, now())
    if (cookies.length === 0 || fingerprint(cookies) === fingerprint(ended.cookies)) continue
    const verdict = await probe(context, site, cookies)
    if (verdict.state === 'alive' && verdict.identity === ended.identity) return verdict
  }
  return undefined
}
