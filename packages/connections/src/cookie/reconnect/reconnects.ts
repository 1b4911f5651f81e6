import { CodedError, withLease } from '@workbench/common'
import type { LateReason } from '@workbench/reconnect-runner'
import type { ByHand } from '../by-hand.ts'
import { runOwnerOf } from '../choices.ts'
import { type Context, LEASE_MS } from '../context.ts'
import type { Login } from '../logins.ts'
import type { Sharing } from '../sharing.ts'
import { keyOf, type SiteAccount } from '../site.ts'
import { upgradedLogin } from '../upgrade.ts'
import type { Obstacle } from './obstacle.ts'
import { createRecipeLogin } from './recipe.ts'
import { findInProfiles, recheck } from './without-login.ts'

/** A login to go on with or else, where there is more to say, what stood in the way. */
export interface Reconnected {
  login?: Login
  obstacle?: Obstacle
}

export type Reconnects = ReturnType<typeof createReconnects>

export function createReconnects(context: Context, byHand: ByHand, sharing: Sharing) {
  const { store, logins, choices, cooldown } = context
  const logInByRecipe = createRecipeLogin(context, byHand)
  const underWay = new Map<string, Promise<Reconnected>>()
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

    let obstacle: Obstacle | undefined
    const found = await findInProfiles(context, site, ended)
    if (found) await logins.renew(site, ended, { source: 'profile', ...found })
    else if (site.auth.reconnect) obstacle = await runRecipe({ userId: site.ownerId, site, ended })

    // A capture or an import may have come first, and serves as well.
    const login = await logins.read(site)
    if (login?.state !== 'connected') return { obstacle }
    const { source } = login
    if (source === 'profile' || source === 'recipe') await context.onReconnect?.(site, source)
    await sharing.refresh(site)
    return { login }
  }

  return {
    /** Marks the login as dead, and blames the recipe run that made it if that was recent. */
    async noteEnded(site: SiteAccount, login: Login, reason: LateReason) {
      if (!(await logins.markDead(site, login)) || login.source !== 'recipe') return
      await cooldown.failAfterAll(runOwnerOf(site.ownerId, await choices.get(site)), reason)
    },

    /** Callers in every process share one. It takes no signal, so no caller's leaving ends it. */
    join(site: SiteAccount): Promise<Reconnected> {
      const key = keyOf(site)
      let shared = underWay.get(key)
      if (!shared) {
        const lease = { ttlMs: LEASE_MS, signal: closing.signal }
        const running = withLease(store.leases, `reconnect:${key}`, lease, () => reconnect(site))
        shared = running.finally(() => underWay.delete(key))
        underWay.set(key, shared)
      }
      return shared
    },

    /** Ends the runs under way, and lets them record that. */
    async close() {
      closing.abort(new CodedError('CANCELLED', 'workbench is stopping. Try again in a moment.'))
      await Promise.allSettled(underWay.values())
    },
  }
}
