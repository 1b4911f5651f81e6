import { type BrowserCookie, siteCookies } from '@workbench/auth-cookie'
import type { PrivateContext } from '@workbench/browser'
import { CodedError, isCodedError } from '@workbench/common'
import { type Bindings, type Credentials, runRecipe, type Turn } from '@workbench/reconnect-runner'
import { type Accepted, hasUsefulProbe, probe } from '../check.ts'
import { changeProfile } from '../connect.ts'
import type { Context } from '../context.ts'
import { slotsOf, unboundSlots } from '../credentials.ts'
import type { Login } from '../logins.ts'
import type { ManualLogins } from '../manual-login.ts'
import { type AccountSettings, isUnconfirmed, runOwnerOf } from '../settings.ts'
import { loginHostsOf, type SiteAccount } from '../site.ts'
import { coolingDown, failedRun, type ReconnectFailure } from './failure.ts'

const BY_HAND: ReconnectFailure = {
  reason: 'CONNECTING_BY_HAND',
  message: 'The user is logging in by hand right now.',
}

const UNCONFIRMED: ReconnectFailure = {
  reason: 'UNCONFIRMED',
  message:
    'Its vault entries were picked for an earlier login, which may have been another site user. It can log back in by itself once the user saves them again in the portal.',
}

export interface RecipeRequest {
  site: SiteAccount
  ended: Login
  signal: AbortSignal
}

/** `bindings` are those that the cooldown was asked about. */
type Attempt = RecipeRequest & { bindings: Bindings; saved: AccountSettings }

/** Runs a site's recipe if every rule allows it, and stores the login that it makes. */
export function createRecipeLogin(context: Context, manualLogins: ManualLogins) {
  const { browsers, vault, logins, settings, cooldown, log, now } = context

  function credentialsOf(ownerId: string, bindings: Bindings): Credentials {
    function entryOf(key: string) {
      const entry = bindings[key]
      if (entry) return entry
      throw new CodedError('UNBOUND', `No vault entry is bound to "${key}".`)
    }
    return {
      cred: (key) => vault.reveal(ownerId, entryOf(key)),
      totp: (key) => vault.totp(ownerId, entryOf(key)),
    }
  }

  /** An imported account also waits for these. Otherwise an agent could get another attempt by importing under a new label. */
  async function cooldownOfPortalAccounts({ ownerId, integration }: SiteAccount) {
    for (const saved of await settings.list(ownerId)) {
      if (saved.integration !== integration || !saved.claimed) continue
      const wait = await cooldown.holdOn(runOwnerOf(ownerId, saved))
      if (wait) return wait
    }
    return undefined
  }

  async function logIn(request: Attempt, turn: Turn, browser: PrivateContext) {
    const { site, ended, saved } = request
    const { ownerId, integration, auth } = site
    const canProbe = await hasUsefulProbe(context, site)
    // The probe may rotate a cookie, and then the browser's copy is stale.
    let accepted: Accepted | undefined
    async function isAlive(cookies: BrowserCookie[]) {
      const probed = await probe(context, site, siteCookies(auth, cookies, now()))
      if (probed.state === 'alive') accepted = probed
      return probed.state === 'alive'
    }

    const result = await turn.record(() =>
      runRecipe({
        auth: canProbe ? auth : { ...auth, session: auth.session && { dead: auth.session.dead } },
        context: browser.context,
        page: browser.page,
        credentials: credentialsOf(ownerId, request.bindings),
        isAlive: canProbe ? isAlive : undefined,
        signal: AbortSignal.any([request.signal, turn.signal]),
      }),
    )
    if (!result.ok) return failed(site, result)

    const { cookies, identity } = accepted ?? { cookies: siteCookies(auth, result.cookies, now()) }
    if (identity && ended.identity && identity !== ended.identity) {
      const owner = runOwnerOf(ownerId, saved)
      await cooldown.failAfterAll(owner, 'OTHER_IDENTITY')
      return failed(site, (await cooldown.latest(owner)) ?? {})
    }
    log.info({ userId: ownerId, integration }, 'A recipe logged in')
    const renewed = await logins.renew(site, ended, { source: 'recipe', cookies, identity })
    if (renewed) await changeProfile(context, site, browser.saveProfile)
    return undefined
  }

  function failed({ ownerId, integration }: SiteAccount, run: Parameters<typeof failedRun>[0]) {
    log.warn(
      { userId: ownerId, integration, step: run.step, reason: run.reason },
      'A recipe failed to log in',
    )
    return failedRun(run)
  }

  async function takeTurn(request: Attempt, turn: Turn): Promise<ReconnectFailure | undefined> {
    const { site, ended } = request
    const { ownerId } = site
    if (await manualLogins.isOpen(site)) return BY_HAND
    let browser: PrivateContext
    try {
      browser = await browsers.openPrivate({
        userId: ownerId,
        account: ended.signIn,
        hosts: loginHostsOf(site),
      })
    } catch (error) {
      if (!isCodedError(error)) throw error
      return { reason: error.code, message: `It could not log back in: ${error.message}` }
    }
    try {
      // The login may have been replaced during the wait for the turn and the browser.
      if ((await logins.read(site))?.id !== ended.id) return undefined
      return (await manualLogins.isOpen(site)) ? BY_HAND : await logIn(request, turn, browser)
    } finally {
      await browser.close()
    }
  }

  return async (request: RecipeRequest): Promise<ReconnectFailure | undefined> => {
    const { site, ended, signal } = request
    const recipe = site.auth.reconnect
    if (!recipe) return undefined
    const saved = await settings.get(site)
    const isPaused = isUnconfirmed(saved, ended)
    const bindings = isPaused ? {} : saved.bindings

    const missing = unboundSlots(slotsOf(recipe), bindings, await vault.list(site.ownerId))
    if (missing.length > 0) {
      if (isPaused) return UNCONFIRMED
      const labels = missing.map(({ label }) => label).join(', ')
      const message = `It can log back in by itself once the user picks vault entries in the portal for: ${labels}.`
      return { reason: 'UNBOUND', message }
    }
    const wait = saved.claimed ? undefined : await cooldownOfPortalAccounts(site)
    if (wait) return coolingDown(site, wait)

    const turnRequest = { ...runOwnerOf(site.ownerId, saved), recipe, bindings, signal }
    const turn = await cooldown.withTurn(turnRequest, (turn) =>
      takeTurn({ ...request, bindings, saved }, turn),
    )
    return turn.held ? coolingDown(site, turn.held) : turn.value
  }
}
