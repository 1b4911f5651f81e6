import type { Cookie } from '@workbench/auth-cookie'
import type { PrivateContext } from '@workbench/browser'
import { CodedError, randomId } from '@workbench/common'
import { type Accepted, checkCookies } from './check.ts'
import { NEXT_SIGN_IN } from './choices.ts'
import type { Context } from './context.ts'
import { fingerprint, type Login } from './logins.ts'
import { changeProfile } from './profile.ts'
import type { SiteAccount } from './site.ts'
import { upgradedLogin, upgradeLabel } from './upgrade.ts'

export interface Offer {
  cookies: Cookie[]
  by: 'person' | 'agent'
  /** The login by hand that the cookies come from. An import has none. */
  browser?: PrivateContext
  /** Stores cookies that cannot be checked, even over a session that may still work. */
  force?: boolean
}

const isSameUser = (old: Login, { identity }: Accepted, offered: Cookie[]) =>
  identity !== undefined && old.identity !== undefined
    ? identity === old.identity
    : fingerprint(offered) === fingerprint(old.cookies)

/** Why cookies that cannot be checked should not be stored unasked. */
async function doubtAbout({ cookies, browser }: Offer, old: Login | undefined) {
  if (await browser?.asksForPassword()) return 'the page still asks for a password'
  const replaces = old?.state === 'connected' && fingerprint(cookies) !== fingerprint(old.cookies)
  return replaces ? 'they would replace a session that may still work' : undefined
}

/** The cookies to store, or an error that says why they are not stored. */
async function accept(context: Context, site: SiteAccount, offer: Offer, old: Login | undefined) {
  const { targetDomain: host, session } = site.auth
  const verdict = await checkCookies(context, site, offer.cookies)
  const again = offer.browser ? 'capture again' : 'import them again'
  if (verdict.state === 'refused') {
    const next = offer.browser ? 'Finish logging in' : 'Export them while you are logged in'
    throw new CodedError(
      'NOT_SIGNED_IN',
      `${host} does not show these cookies as logged in (${session?.probe?.path} answered ${verdict.status}), so nothing was changed. ${next}, then ${again}.`,
      { details: { status: verdict.status } },
    )
  }
  if (verdict.state === 'unreachable') {
    throw new CodedError(
      'UPSTREAM_UNREACHABLE',
      `The cookies could not be checked with ${host}, so nothing was changed. ${verdict.cause} When the site is back, ${again}.`,
      { details: { host } },
    )
  }
  const doubt = verdict.state === 'no-probe' && !offer.force && (await doubtAbout(offer, old))
  if (!doubt) return verdict
  throw new CodedError(
    'SESSION_UNCHECKED',
    `The cookies were not stored: ${doubt}, and ${site.integration} has no probe that can check them. If they are from a finished login, store them anyway.`,
    { details: { retryWith: 'force=true' } },
  )
}

/** Checks the cookies of a capture or an import, and makes them the account's login. */
export async function connect(context: Context, site: SiteAccount, offer: Offer) {
  const { browsers, logins, choices } = context
  const { ownerId, account } = site
  const { browser, by } = offer
  // Connecting again is how a person replaces a secret that no longer opens.
  const old = await upgradedLogin(context, site).catch(() => undefined)
  const accepted = await accept(context, site, offer, old)

  const signIn = old && isSameUser(old, accepted, offer.cookies) ? old.signIn : randomId('signin')
  await logins.save(site, { ...accepted, source: browser ? 'capture' : 'import', signIn })
  if (by === 'person' && (await choices.get(site)).boundFor === NEXT_SIGN_IN) {
    await choices.set(site, { boundFor: signIn })
  }

  await changeProfile(context, site, async () => {
    if (old && old.signIn !== signIn) await browsers.dropLogin(ownerId, old.signIn)
    if (!browser) return
    await upgradeLabel(context, site)
    await browser.saveProfile()
    // The recipe gets a copy, since a later login under this label may be someone else's.
    await browsers.copyLogin(ownerId, account, signIn)
  })
  return { cookieCount: offer.cookies.length, checked: accepted.state === 'alive' }
}
