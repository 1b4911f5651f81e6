import { type BrowserCookie, siteCookies } from '@workbench/auth-cookie'
import type { PrivateContext } from '@workbench/browser'
import { CodedError, isCodedError, randomId } from '@workbench/common'
import {
  type Bindings,
  type Credentials,
  type RunReport,
  runRecipe,
  type Turn,
} from '@workbench/reconnect-runner'
import { type Accepted, hasUsefulProbe, probe } from '../check.ts'
import { changeProfile } from '../connect.ts'
import type { Context } from '../context.ts'
import type { Login } from '../logins.ts'
import type { ManualLogins } from '../manual-login.ts'
import { type AccountSettings, isUnconfirmed, runOwnerOf } from '../settings.ts'
import { loginHostsOf, type SiteAccount } from '../site.ts'
import { coolingDown, failedRun, type ReconnectFailure } from './failure.ts'
import { isPending } from './first-login.ts'
import { slotsOf, unboundSlots } from './slots.ts'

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
  /** The login to replace. In a test it may still work. */
  ended: Login
  /** Starts from an empty profile, so that the site remembers nothing and every step runs. */
  isTest?: boolean
  signal: AbortSignal
}

/** `bindings` are those that the cooldown was asked about. */
type Attempt = RecipeRequest & { bindings: Bindings; saved: AccountSettings; profile: string }

/** Runs a site's recipe if every rule allows it, and stores the login that it makes. */
export function createRecipeLogin(context: Context, manualLogins: ManualLogins) {
  const { browsers, vault, logins, settings, cooldown, log, now } = context

  function credentialsOf(ownerId: string, bindings: Bindings, signal: AbortSignal): Credentials {
    function entryOf(key: string) {
      const entry = bindings[key]
      if (entry) return entry
      throw new CodedError('UNBOUND', `No vault entry is bound to "${key}".`)
    }
    return {
      cred: (key) => vault.reveal(ownerId, entryOf(key)),
      totp: (key) => vault.totp(ownerId, entryOf(key), signal),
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
    async function isAlive(cookies: BrowserCookie[], token?: string) {
      const probed = await probe(context, site, siteCookies(auth, cookies, now(), token))
      if (probed.state === 'alive') accepted = probed
      return probed.state === 'alive'
    }

    const done = new AbortController()
    const signal = AbortSignal.any([request.signal, turn.signal, done.signal])
    const result = await turn.record(() =>
      runRecipe({
        auth: canProbe ? auth : { ...auth, session: auth.session && { dead: auth.session.dead } },
        context: browser.context,
        page: browser.page,
        credentials: credentialsOf(ownerId, request.bindings, signal),
        isAlive: canProbe ? isAlive : undefined,
        signal,
      }).finally(() => done.abort()),
    )
    if (!result.ok) return failed(request)

    const { cookies, identity } = accepted ?? {
      cookies: siteCookies(auth, result.cookies, now(), result.token),
    }
    if (identity && ended.identity && identity !== ended.identity) {
      await cooldown.failAfterAll(runOwnerOf(ownerId, saved), 'OTHER_IDENTITY')
      return failed(request)
    }
    log.info({ userId: ownerId, integration }, 'A recipe logged in')
    const renewed = await logins.renew(site, ended, { source: 'recipe', cookies, identity })
    if (!renewed) return undefined
    if (isPending(ended)) await settings.set(site, { boundFor: ended.signIn })
    await changeProfile(context, site, async () => {
      await browser.saveProfile()
      if (!request.isTest) return
      const copying = browsers.copyLogin(ownerId, request.profile, ended.signIn)
      await copying.finally(() => browsers.dropLogin(ownerId, request.profile))
    })
    return undefined
  }

  async function failed({ site, saved }: Attempt): Promise<ReconnectFailure> {
    const { ownerId, integration } = site
    const owner = runOwnerOf(ownerId, saved)
    const run: Partial<RunReport> = (await cooldown.latest(owner)) ?? {}
    log.warn(
      { userId: ownerId, integration, step: run.step, reason: run.reason },
      'A recipe failed to log in',
    )
    const wait = await cooldown.holdOn(owner)
    return wait ? coolingDown(site, wait) : failedRun(run)
  }

  async function takeTurn(request: Attempt, turn: Turn): Promise<ReconnectFailure | undefined> {
    const { site, ended } = request
    const { ownerId } = site
    if (await manualLogins.isOpen(site)) return BY_HAND
    let browser: PrivateContext
    try {
      browser = await browsers.openPrivate({
        userId: ownerId,
        account: request.profile,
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

    const profile = request.isTest ? randomId('signin') : ended.signIn
    const turnRequest = { ...runOwnerOf(site.ownerId, saved), recipe, bindings, signal }
    const turn = await cooldown.withTurn(turnRequest, (turn) =>
      takeTurn({ ...request, bindings, saved, profile }, turn),
    )
    return turn.held ? coolingDown(site, turn.held) : turn.value
  }
}
