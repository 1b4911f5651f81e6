import type { Cookie } from '@workbench/auth-cookie'
import { changesBetween, type Login, type Logins } from './logins.ts'
import type { SessionCheck } from './refusal.ts'
import type { Sharing } from './sharing.ts'
import type { SiteAccount } from './site.ts'

// A tool can send the site's login form or open a login link, and so get another user's cookies.
// The probe is not asked at once, since it would use up the notice that the next page is to show.

/** Whether a cookie gets another value, as a session's does at a login. */
export const replacesValue = (cookies: readonly Cookie[], changes: Cookie[]) =>
  changes.some(({ name, value }) => cookies.some((it) => it.name === name && it.value !== value))

/** Ends a login that is in doubt if the probe names another site user. It gives the login as it now is. */
export async function confirmUser(
  {
    logins,
    sharing,
    checkSession,
  }: { logins: Logins; sharing: Sharing; checkSession: SessionCheck },
  site: SiteAccount,
  login: Login,
): Promise<Login> {
  const probed = await checkSession(site, login)
  if (probed.state !== 'alive') return login
  const settled =
    probed.identity === undefined || probed.identity === login.identity
      ? await logins.markConfirmed(site, login, changesBetween(login.cookies, probed.cookies))
      : await logins.dropCookies(site, login)
  await sharing.refresh(site)
  return settled ?? login
}
