import {
  confineTo,
  domainsOf,
  isWithin,
  toBrowserCookie,
  withoutToken,
} from '@workbench/auth-cookie'
import { type Actor, CodedError, messageOf, withLease } from '@workbench/common'
import type { ConnectionRef } from '@workbench/core'
import { type Context, LEASE_MS } from './context.ts'
import { namesOf, type SiteAccount, siteAccountOf } from './site.ts'

/** "Let agents browse this site as me": the only way from a connection to the agent profile. */
export interface Sharing {
  /** Also stops sharing any other account on the same domains. */
  start(site: SiteAccount, actor: Actor): Promise<void>
  /** False if it was not shared. */
  stop(ref: ConnectionRef): Promise<boolean>
  /** Call it when the connection's cookies have changed. It does not reject. */
  refresh(site: SiteAccount): Promise<void>
}

const overlap = (some: string[], others: string[]) =>
  some.some((one) => others.some((other) => isWithin(one, other) || isWithin(other, one)))

export function createSharing(context: Context): Sharing {
  const { store, browsers, logins, settings, emit, log } = context
  // Without the lease, a copy that finished late could put back cookies that were just withdrawn.
  const exclusively = <T>(ownerId: string, work: () => Promise<T>) =>
    withLease(store.leases, `cookie-sharing:${ownerId}`, { ttlMs: LEASE_MS }, work)

  async function copy(site: SiteAccount) {
    const { sharedDomains } = await settings.get(site)
    const login = await logins.read(site)
    if (sharedDomains.length === 0 || !login) return
    const cookies = withoutToken(login.cookies).flatMap((cookie) => confineTo(site.auth, cookie))
    await browsers.shareCookies(site.ownerId, sharedDomains, cookies.map(toBrowserCookie))
  }

  async function withdraw(ref: ConnectionRef) {
    const { sharedDomains } = await settings.get(ref)
    if (sharedDomains.length === 0) return false
    await browsers.unshareCookies(ref.ownerId, sharedDomains)
    await settings.set(ref, { sharedDomains: [] })
    return true
  }

  return {
    start: (site, actor) =>
      exclusively(site.ownerId, async () => {
        if (!(await logins.read(site))) {
          throw new CodedError('NOT_CONNECTED', `Connect ${site.name} before you share it.`)
        }
        if (site.auth.storageToken) {
          throw new CodedError(
            'NOT_ALLOWED',
            `${site.name} keeps its session in web storage, where an agent that browsed it could read it. So it cannot be shared with agents' tabs. Its tools work without that.`,
          )
        }
        // A browser is logged in to a site as one account at a time.
        const domains = domainsOf(site.auth)
        await withdraw(site)
        for (const saved of await settings.list(site.ownerId)) {
          if (!overlap(saved.sharedDomains, domains)) continue
          const ref = { ...saved, ownerId: site.ownerId }
          await withdraw(ref)
          const other = await siteAccountOf(context, ref)
          if (other) await emit?.(actor, { action: 'cookies.unshared', ...namesOf(other) })
        }
        await settings.set(site, { sharedDomains: domains })
        await emit?.(actor, { action: 'cookies.shared', ...namesOf(site) })
        await copy(site)
      }),

    stop: (ref) => exclusively(ref.ownerId, () => withdraw(ref)),

    async refresh(site) {
      try {
        const { sharedDomains } = await settings.get(site)
        if (sharedDomains.length > 0) await exclusively(site.ownerId, () => copy(site))
      } catch (error) {
        const { ownerId, integration } = site
        log.warn(
          { userId: ownerId, integration, reason: messageOf(error) },
          'Shared cookies are out of date',
        )
      }
    },
  }
}
