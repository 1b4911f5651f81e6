import { siteCookies } from '@workbench/auth-cookie'
import { CodedError, withLease } from '@workbench/common'
import type { LateReason } from '@workbench/reconnect-runner'
import { type Accepted, checkCookies, probe } from '../check.ts'
import { type Context, LEASE_MS } from '../context.ts'
import { fingerprint, type Login } from '../logins.ts'
import type { ManualLogins } from '../manual-login.ts'
import { runOwnerOf } from '../settings.ts'
import type { Sharing } from '../sharing.ts'
import { keyOf, namesOf, type SiteAccount } from '../site.ts'
import { upgradedLogin } from '../upgrade.ts'
import type { ReconnectFailure } from './failure.ts'
import { addPendingLogin, isPending, updatePendingLogin } from './first-login.ts'
import { createRecipeLogin, type RecipeRequest } from './recipe.ts'

/** A working login, or else the reason that there is none, if one is known. */
export interface Reconnected {
  login?: Login
  failure?: ReconnectFailure
}

export interface Reconnects {
  /** Marks the login as dead. If a recipe run made it recently, that run then counts as failed. */
  noteEnded(site: SiteAccount, login: Login, reason: LateReason): Promise<void>
  /**
   * Starts a reconnect, or waits for the one that any process is running. Callers share it, so it
   * takes no signal: one caller's cancellation must not end it for the others.
   */
  join(site: SiteAccount): Promise<Reconnected>
  /** Runs the recipe in an empty profile, whether or not the session works, and stores its login. */
  test(site: SiteAccount): Promise<ReconnectFailure | undefined>
  /** Ends the runs under way, and lets them record that. */
  close(): Promise<void>
}

const AUTO_RECONNECT = { id: 'auto-reconnect', name: 'Auto-reconnect' }

const OVERTAKEN: ReconnectFailure = {
  reason: 'CANCELLED',
  message: 'The account was connected or disconnected during the test, so its login was not used.',
}

export function createReconnects(
  context: Context,
  manualLogins: ManualLogins,
  sharing: Sharing,
): Reconnects {
  const { store, logins, settings, cooldown, emit } = context
  const logInByRecipe = createRecipeLogin(context, manualLogins)
  const running = new Map<string, Promise<Reconnected>>()
  const tests = new Set<Promise<unknown>>()
  const closing = new AbortController()
  const runHere = (request: Omit<RecipeRequest, 'signal'> & { userId: string }) =>
    logInByRecipe({ ...request, signal: closing.signal })
  const runRecipe = context.atOwner?.('cookie.recipe', runHere) ?? runHere

  function exclusively<T>(site: SiteAccount, work: () => Promise<T>) {
    const lease = { ttlMs: LEASE_MS, signal: closing.signal }
    return withLease(store.leases, `reconnect:${keyOf(site)}`, lease, work)
  }

  async function reconnect(site: SiteAccount): Promise<Reconnected> {
    const ended = await upgradedLogin(context, site)
    if (!ended || ended.state === 'connected') return { login: ended }

    const alive = await recheck(context, site, ended)
    const revived = alive && (await logins.markAlive(site, ended, alive.cookies))
    if (revived) {
      await sharing.refresh(site)
      return { login: revived }
    }

    let failure: ReconnectFailure | undefined
    const found = await findInProfiles(context, site, ended)
    if (found) await logins.renew(site, ended, { source: 'profile', ...found })
    else if (site.auth.reconnect) failure = await runRecipe({ userId: site.ownerId, site, ended })

    // A capture or an import may have come first, and serves as well.
    const login = await logins.read(site)
    if (login?.state !== 'connected') {
      return { failure: failure && { ...failure, isFirstLogin: isPending(login) } }
    }
    const { source } = login
    if (source === 'profile' || source === 'recipe') {
      const actor = {
        id: site.ownerId,
        admin: false,
        agent: AUTO_RECONNECT,
        door: 'server',
      } as const
      await emit?.(actor, { action: 'connection.renewed', source, ...namesOf(site) })
    }
    await sharing.refresh(site)
    return { login }
  }

  async function test(site: SiteAccount): Promise<ReconnectFailure | undefined> {
    const had = await upgradedLogin(context, site)
    if (!had) await addPendingLogin(context, site)
    const old = had ?? (await logins.read(site))
    const request = old && { userId: site.ownerId, site, ended: old, isTest: true }
    const failure = request && (await runRecipe(request))

    const login = await logins.read(site)
    if (failure) {
      if (!had) await updatePendingLogin(context, site)
      // The list of integrations must not promise a first login that has just failed.
      const stored = await logins.read(site)
      if (stored && isPending(stored)) await logins.markDead(site, stored)
      return failure
    }
    if (login?.source !== 'recipe' || login.id === old?.id) return OVERTAKEN
    // As a person's login, it completes the connect links that wait for one.
    if (old?.state !== 'connected') await logins.save(site, login)
    await sharing.refresh(site)
    return undefined
  }

  return {
    test(site) {
      const testing = exclusively(site, () => test(site)).finally(() => tests.delete(testing))
      tests.add(testing)
      return testing
    },

    async noteEnded(site, login, reason) {
      if (!(await logins.markDead(site, login)) || login.source !== 'recipe') return
      await cooldown.failAfterAll(runOwnerOf(site.ownerId, await settings.get(site)), reason)
    },

    join(site) {
      const key = keyOf(site)
      let shared = running.get(key)
      if (!shared) {
        shared = exclusively(site, () => reconnect(site)).finally(() => running.delete(key))
        running.set(key, shared)
      }
      return shared
    },

    async close() {
      closing.abort(new CodedError('CANCELLED', 'workbench is stopping. Try again in a moment.'))
      await Promise.allSettled([...running.values(), ...tests])
    },
  }
}

/** A session that the site refused may work again, as after a failover, so the probe is asked first. */
async function recheck(context: Context, site: SiteAccount, ended: Login) {
  if (ended.state !== 'dead') return undefined
  const probed = await checkCookies(context, site, ended.cookies)
  return probed.state === 'alive' ? probed : undefined
}

/**
 * A live session of the same site user, from the person's browser profiles. Anyone may have logged
 * in there since, so nothing is taken unless the probe says whose session it is.
 */
async function findInProfiles(
  context: Context,
  site: SiteAccount,
  ended: Login,
): Promise<Accepted | undefined> {
  if (ended.identity === undefined) return undefined
  const { browsers, settings, now } = context
  const { ownerId, account, auth } = site
  const profiles = [await browsers.loginCookies(ownerId, account)]
  const { sharedDomains } = await settings.get(site)
  if (sharedDomains.length > 0) profiles.push(await browsers.agentCookies(ownerId))

  for (const profile of profiles) {
    const cookies = siteCookies(auth, profile, now())
    if (cookies.length === 0 || fingerprint(cookies) === fingerprint(ended.cookies)) continue
    const probed = await probe(context, site, cookies)
    if (probed.state === 'alive' && probed.identity === ended.identity) return probed
  }
  return undefined
}
