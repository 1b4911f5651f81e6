import { confineTo, domainsOf, isWithin, toBrowserCookie } from '@workbench/auth-cookie'
import { CodedError, messageOf, withLease } from '@workbench/common'
import type { ConnectionRef } from '@workbench/core'
import { isFor } from './choices.ts'
import { type Context, LEASE_MS } from './context.ts'
import type { SiteAccount } from './site.ts'

export type Sharing = ReturnType<typeof createSharing>

const overlap = (some: string[], others: string[]) =>
  some.some((one) => others.some((other) => isWithin(one, other) || isWithin(other, one)))

/** "Let agents browse this site as me": the only way from a connection to the agent profile. */
export function createSharing({ store, browsers, logins, choices, log }: Context) {
  // So that a late copy cannot put back what was just withdrawn.
  const exclusively = (ownerId: string, work: () => Promise<void>) =>
    withLease(store.leases, `cookie-sharing:${ownerId}`, { ttlMs: LEASE_MS }, work)

  async function copy(site: SiteAccount) {
    const { sharedDomains } = await choices.get(site)
    const login = await logins.read(site)
    if (sharedDomains.length === 0 || !login) return
    const cookies = login.cookies.flatMap((cookie) => confineTo(site.auth, cookie))
    await browsers.shareCookies(site.ownerId, sharedDomains, cookies.map(toBrowserCookie))
  }

  async function withdraw(ref: ConnectionRef) {
    const { sharedDomains } = await choices.get(ref)
    if (sharedDomains.length === 0) return
    await browsers.unshareCookies(ref.ownerId, sharedDomains)
    await choices.set(ref, { sharedDomains: [] })
  }

  return {
    start: (site: SiteAccount) =>
      exclusively(site.ownerId, async () => {
        if (!(await logins.read(site))) {
          throw new CodedError('NOT_CONNECTED', `Connect ${site.integration} before you share it.`)
        }
        // A browser is logged in to a site as one account at a time.
        const domains = domainsOf(site.auth)
        for (const choice of await choices.list(site.ownerId)) {
          const isInTheWay = isFor(site)(choice) || overlap(choice.sharedDomains, domains)
          if (isInTheWay) await withdraw({ ...choice, ownerId: site.ownerId })
        }
        await choices.set(site, { sharedDomains: domains })
        await copy(site)
      }),

    stop: (ref: ConnectionRef) => exclusively(ref.ownerId, () => withdraw(ref)),

    /** Call it when the connection's cookies have changed. It does not reject. */
    async refresh(site: SiteAccount) {
      try {
        const { sharedDomains } = await choices.get(site)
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
