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
import { createRecipeLogin } from './recipe.ts'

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
  /** Ends the runs under way, and lets them record that. */
  close(): Promise<void>
}

const AUTO_RECONNECT = { id: 'auto-reconnect', name: 'Auto-reconnect' }

export function createReconnects(
  context: Context,
  manualLogins: ManualLogins,
  sharing: Sharing,
): Reconnects {
  const { store, logins, settings, cooldown, emit } = context
  const logInByRecipe = createRecipeLogin(context, manualLogins)
  const running = new Map<string, Promise<Reconnected>>()
  const closing = new AbortController()
  const runHere = ({ ended, site }: { userId: string; site: SiteAccount; ended: Login }) =>
    logInByRecipe({ site, ended, signal: closing.signal })
  const runRecipe = context.atOwner?.('cookie.recipe', runHere) ?? runHere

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
    if (login?.state !== 'connected') return { failure }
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

  return {
    async noteEnded(site, login, reason) {
      if (!(await logins.markDead(site, login)) || login.source !== 'recipe') return
      await cooldown.failAfterAll(runOwnerOf(site.ownerId, await settings.get(site)), reason)
    },

    join(site) {
      const key = keyOf(site)
      let shared = running.get(key)
      if (!shared) {
        const lease = { ttlMs: LEASE_MS, signal: closing.signal }
        const leased = withLease(store.leases, `reconnect:${key}`, lease, () => reconnect(site))
        shared = leased.finally(() => running.delete(key))
        running.set(key, shared)
      }
      return shared
    },

    async close() {
      closing.abort(new CodedError('CANCELLED', 'workbench is stopping. Try again in a moment.'))
      await Promise.allSettled(running.values())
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
