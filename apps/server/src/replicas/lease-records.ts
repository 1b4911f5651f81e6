import type { Clock, Records } from '@workbench/common'

/** A process. Its `id` is new at each start. */
export interface Holder {
  id: string
  /** Where other replicas reach it. */
  url?: string
}

export interface LeaseRecord extends Holder {
  expiresAt: number
}

interface Options {
  records: Records<LeaseRecord>
  self: Holder
  ttlMs: number
  now: Clock
}

/**
 * The database's record of which process runs each user's browser and local servers. Unlike the
 * store's `Leases`, these say who holds them, so that work can be forwarded there. A holder can still renew one that has
 * expired, until another process takes it, so a database restart closes no browser.
 */
export interface LeaseRecords {
  holderOf(userId: string): Promise<Holder | undefined>
  isMine(userId: string): Promise<boolean>
  /** Gives nothing while another process holds it. */
  take(userId: string): Promise<LeaseRecord | undefined>
  /** Gives nothing once another process has taken it. */
  renew(userId: string): Promise<LeaseRecord | undefined>
  release(userId: string): Promise<void>
}

export function createLeaseRecords({ records, self, ttlMs, now }: Options): LeaseRecords {
  const fresh = (): LeaseRecord => ({ ...self, expiresAt: now() + ttlMs })
  const isLive = (record: LeaseRecord) => record.expiresAt > now()

  return {
    async holderOf(userId) {
      const record = await records.get(userId)
      return record && isLive(record) ? record : undefined
    },

    isMine: async (userId) => (await records.get(userId))?.id === self.id,

    async take(userId) {
      const taken = await records.update(userId, (old) =>
        old.id === self.id || !isLive(old) ? fresh() : undefined,
      )
      if (taken) return taken
      const first = fresh()
      return (await records.add(userId, first, { userId })) ? first : undefined
    },

    renew: (userId) => records.update(userId, (old) => (old.id === self.id ? fresh() : undefined)),

    async release(userId) {
      await records.update(userId, (old) =>
        old.id === self.id ? { id: '', expiresAt: 0 } : undefined,
      )
    },
  }
}
