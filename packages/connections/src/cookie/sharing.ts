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
  const exclusively = (userId: string, work: () => Promise<void>) =>
    withLease(store.leases, `cookie-sharing:${userId}`, { ttlMs: LEASE_MS }, work)

  async function copy(site: SiteAccount) {
    const { sharedDomains } = await choices.get(site)
    const login = await logins.read(site)
    if (sharedDomains.length === 0 || !login) return
    const cookies = login.cookies.flatMap((cookie) => confineTo(site.auth, cookie))
    await browsers.shareCookies(site.userId, sharedDomains, cookies.map(toBrowserCookie))
  }

  async function withdraw(ref: ConnectionRef) {
    const { sharedDomains } = await choices.get(ref)
    if (sharedDomains.length === 0) return
    await browsers.unshareCookies(ref.userId, sharedDomains)
    await choices.set(ref, { sharedDomains: [] })
  }

  return {
    start: (site: SiteAccount) =>
      exclusively(site.userId, async () => {
        if (!(await logins.read(site))) {
          throw new CodedError('NOT_CONNECTED', `Connect ${site.integration} before you share it.`)
        }
        // A browser is logged in to a site as one account at a time.
        const domains = domainsOf(site.auth)
        for (const choice of await choices.list(site.userId)) {
          const isInTheWay = isFor(site)(choice) || overlap(choice.sharedDomains, domains)
          if (isInTheWay) await withdraw({ ...choice, userId: site.userId })
        }
        await choices.set(site, { sharedDomains: domains })
        await copy(site)
      }),

    stop: (ref: ConnectionRef) => exclusively(ref.userId, () => withdraw(ref)),

    /** Call it when the connection's cookies have changed. It does not reject. */
    async refresh(site: SiteAccount) {
      try {
        const { sharedDomains } = await choices.get(site)
        if (sharedDomains.length > 0) await exclusively(site.userId, () => copy(site))
      } catch (error) {
        const { userId, integration } = site
        log.warn(
          { userId, integration, reason: messageOf(error) },
          'Shared cookies are out of date',
        )
      }
    },
  }
}
