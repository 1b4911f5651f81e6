import { type BrowserCookie, siteCookies } from '@workbench/auth-cookie'
import type { PrivateContext } from '@workbench/browser'
import { CodedError, isCodedError } from '@workbench/common'
import { type Bindings, type Credentials, runRecipe, type Turn } from '@workbench/reconnect-runner'
import type { ByHand } from '../by-hand.ts'
import { type Accepted, hasUsefulProbe, probe } from '../check.ts'
import { type Choice, isUnconfirmed, runOwnerOf } from '../choices.ts'
import type { Context } from '../context.ts'
import type { Login } from '../logins.ts'
import { changeProfile } from '../profile.ts'
import { loginHostsOf, type SiteAccount } from '../site.ts'
import { slotsOf, unfilled } from '../slots.ts'
import { failedRun, heldBack, type Obstacle } from './obstacle.ts'

const BY_HAND: Obstacle = {
  reason: 'CONNECTING_BY_HAND',
  message: 'The user is logging in by hand right now.',
}

const UNCONFIRMED: Obstacle = {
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
type Attempt = RecipeRequest & { bindings: Bindings; choice: Choice }

/** Runs a site's recipe if every rule allows it, and stores the login that it makes. */
export function createRecipeLogin(context: Context, byHand: ByHand) {
  const { browsers, vault, logins, choices, cooldown, log, now } = context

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

  /** Were it not for this, importing under a new label would buy an agent a second attempt. */
  async function holdOnClaimedAccounts({ ownerId, integration }: SiteAccount) {
    for (const choice of await choices.list(ownerId)) {
      if (choice.integration !== integration || !choice.claimed) continue
      const hold = await cooldown.holdOn(runOwnerOf(ownerId, choice))
      if (hold) return hold
    }
    return undefined
  }

  async function logIn(request: Attempt, turn: Turn, browser: PrivateContext) {
    const { site, ended, choice } = request
    const { ownerId, integration, auth } = site
    const canProbe = await hasUsefulProbe(context, site)
    // The probe may rotate a cookie, and then the browser's copy is stale.
    let accepted: Accepted | undefined
    async function isAlive(cookies: BrowserCookie[]) {
      const verdict = await probe(context, site, siteCookies(auth, cookies, now()))
      if (verdict.state === 'alive') accepted = verdict
      return verdict.state === 'alive'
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
      const owner = runOwnerOf(ownerId, choice)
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

  async function takeTurn(request: Attempt, turn: Turn): Promise<Obstacle | undefined> {
    const { site, ended } = request
    const { ownerId, auth } = site
    if (await byHand.isOpen(site)) return BY_HAND
    let browser: PrivateContext
    try {
      browser = await browsers.openPrivate({
        userId: ownerId,
        account: ended.signIn,
        hosts: loginHostsOf(auth),
      })
    } catch (error) {
      if (!isCodedError(error)) throw error
      return { reason: error.code, message: `It could not log back in: ${error.message}` }
    }
    try {
      // The turn and the browser may both have been long in coming.
      if ((await logins.read(site))?.id !== ended.id) return undefined
      return (await byHand.isOpen(site)) ? BY_HAND : await logIn(request, turn, browser)
    } finally {
      await browser.close()
    }
  }

  return async (request: RecipeRequest): Promise<Obstacle | undefined> => {
    const { site, ended, signal } = request
    const recipe = site.auth.reconnect
    if (!recipe) return undefined
    const choice = await choices.get(site)
    const isPaused = isUnconfirmed(choice, ended)
    const bindings = isPaused ? {} : choice.bindings

    const missing = unfilled(slotsOf(recipe), bindings, await vault.list(site.ownerId))
    if (missing.length > 0) {
      if (isPaused) return UNCONFIRMED
      const labels = missing.map(({ label }) => label).join(', ')
      const message = `It can log back in by itself once the user picks vault entries in the portal for: ${labels}.`
      return { reason: 'UNBOUND', message }
    }
    const hold = choice.claimed ? undefined : await holdOnClaimedAccounts(site)
    if (hold) return heldBack(site, hold)

    const turnRequest = { ...runOwnerOf(site.ownerId, choice), recipe, bindings, signal }
    const turn = await cooldown.withTurn(turnRequest, (turn) =>
      takeTurn({ ...request, bindings, choice }, turn),
    )
    return turn.held ? heldBack(site, turn.held) : turn.value
  }
}
