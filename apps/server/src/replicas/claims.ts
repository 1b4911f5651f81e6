import type { Clock, Records } from '@workbench/common'

/** A process. Its `id` is new at each start. */
export interface Holder {
  id: string
  /** Where other replicas reach it. */
  url?: string
}

export interface Claim extends Holder {
  expiresAt: number
}

export interface ClaimsOptions {
  records: Records<Claim>
  self: Holder
  ttlMs: number
  now: Clock
}

export type Claims = ReturnType<typeof createClaims>

/**
 * Leases that say who holds them. One that has run out may be taken, and until then it is still
 * its holder's: a database restart closes no browser by itself.
 */
export function createClaims({ records, self, ttlMs, now }: ClaimsOptions) {
  const fresh = (): Claim => ({ ...self, expiresAt: now() + ttlMs })
  const isLive = (claim: Claim) => claim.expiresAt > now()

  return {
    async holderOf(userId: string): Promise<Holder | undefined> {
      const claim = await records.get(userId)
      return claim && isLive(claim) ? claim : undefined
    },

    isMine: async (userId: string) => (await records.get(userId))?.id === self.id,

    /** Nothing while another process holds it. */
    async take(userId: string): Promise<Claim | undefined> {
      const taken = await records.update(userId, (old) =>
        old.id === self.id || !isLive(old) ? fresh() : undefined,
      )
      if (taken) return taken
      const first = fresh()
      return (await records.add(userId, first, { userId })) ? first : undefined
    },

    /** Nothing once another process has taken it. */
    renew: (userId: string) =>
      records.update(userId, (old) => (old.id === self.id ? fresh() : undefined)),

    async release(userId: string) {
      await records.update(userId, (old) =>
        old.id === self.id ? { id: '', expiresAt: 0 } : undefined,
      )
    },
  }
}
