import type { Cookie } from '@workbench/auth-cookie'
import type { PrivateContext } from '@workbench/browser'
import { type Actor, CodedError, codeOf, randomId } from '@workbench/common'
import { kindOfActor } from '../connections.ts'
import { type Accepted, checkCookies } from './check.ts'
import type { Context } from './context.ts'
import { fingerprint, type Login } from './logins.ts'
import { NEXT_SIGN_IN } from './settings.ts'
import { namesOf, type SiteAccount } from './site.ts'
import { upgradedLogin, upgradeLabel } from './upgrade.ts'

export interface NewCookies {
  cookies: Cookie[]
  actor: Actor
  /** The manual login that the cookies come from. An import has none. */
  browser?: PrivateContext
  /** The login profile that `browser` saves to. Without it, nothing else of the window is kept. */
  profile?: string
  /** Stores cookies that cannot be checked, even over a session that may still work. */
  force?: boolean
}

const isSameUser = (old: Login, { identity }: Accepted, cookies: Cookie[]) =>
  identity !== undefined && old.identity !== undefined
    ? identity === old.identity
    : fingerprint(cookies) === fingerprint(old.cookies)

/** Why the user must confirm before cookies that cannot be checked are stored. */
async function reasonToAsk({ cookies, browser }: NewCookies, old: Login | undefined) {
  if (await browser?.asksForPassword()) return 'the page still asks for a password'
  const replaces = old?.state === 'connected' && fingerprint(cookies) !== fingerprint(old.cookies)
  return replaces ? 'they would replace a session that may still work' : undefined
}

/** The cookies to store, or an error that says why they are not stored. */
async function accept(
  context: Context,
  site: SiteAccount,
  given: NewCookies,
  old: Login | undefined,
) {
  const { targetDomain: host, session } = site.auth
  const probed = await checkCookies(context, site, given.cookies)
  const again = given.browser ? 'capture again' : 'import them again'
  if (probed.state === 'refused') {
    const next = given.browser ? 'Finish logging in' : 'Export them while you are logged in'
    throw new CodedError(
      'NOT_SIGNED_IN',
      `${host} does not show these cookies as logged in (${session?.probe?.path} answered ${probed.status}), so nothing was changed. ${next}, then ${again}.`,
      { details: { status: probed.status } },
    )
  }
  if (probed.state === 'unreachable') {
    throw new CodedError(
      'UPSTREAM_UNREACHABLE',
      `The cookies could not be checked with ${host}, so nothing was changed. ${probed.cause} When the site is back, ${again}.`,
      { details: { host } },
    )
  }
  const doubt = probed.state === 'no-probe' && !given.force && (await reasonToAsk(given, old))
  if (!doubt) return probed
  throw new CodedError(
    'SESSION_UNCHECKED',
    `The cookies were not stored: ${doubt}, and ${site.name} has no probe that can check them. If they are from a finished login, store them anyway.`,
    { details: { retryWith: 'force=true' } },
  )
}

/** Checks the cookies of a capture or an import, and makes them the account's login. */
export async function connect(context: Context, site: SiteAccount, given: NewCookies) {
  const { browsers, logins, settings, emit } = context
  const { ownerId, account } = site
  const { browser, profile, actor } = given
  // Connecting again is how a person replaces a secret that no longer opens.
  const old = await upgradedLogin(context, site).catch(() => undefined)
  const accepted = await accept(context, site, given, old)

  const signIn = old && isSameUser(old, accepted, given.cookies) ? old.signIn : randomId('signin')
  await logins.save(site, { ...accepted, source: browser ? 'capture' : 'import', signIn })
  await emit?.(actor, {
    action: browser ? 'connection.saved' : 'cookies.imported',
    ...namesOf(site),
  })
  if (kindOfActor(actor) === 'person' && (await settings.get(site)).boundFor === NEXT_SIGN_IN) {
    await settings.set(site, { boundFor: signIn })
  }

  await changeProfile(context, site, async () => {
    if (old && old.signIn !== signIn) await browsers.dropLogin(ownerId, old.signIn)
    if (!browser || profile === undefined) return
    await upgradeLabel(context, site)
    await browser.saveProfile()
    // The recipe gets a copy, since a later login under this label may be someone else's.
    await browsers.copyLogin(ownerId, profile, signIn)
    if (profile !== account) await browsers.dropLogin(ownerId, profile)
  })
  return { cookieCount: given.cookies.length, checked: accepted.state === 'alive' }
}

/** A profile only eases later logins, so failing to change it does not undo this one. */
export async function changeProfile(
  { log }: Context,
  site: SiteAccount,
  work: () => Promise<void>,
) {
  const { ownerId, integration } = site
  await work().catch((error) => {
    log.warn(
      { userId: ownerId, integration, reason: codeOf(error) },
      'A login profile was not saved',
    )
  })
}
