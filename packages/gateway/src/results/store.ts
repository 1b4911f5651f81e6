import type { ResultStore, StoredResult } from '@workbench/store'

export type { ResultStore, StoredResult }

export interface MemoryResultStore extends ResultStore {
  deleteExpired(now: number): void
}

export function memoryResultStore(): MemoryResultStore {
  let results: StoredResult[] = []
  const ownedBy = (userId: string) => results.filter((result) => result.userId === userId)
  const sum = (some: StoredResult[]) => some.reduce((total, { bytes }) => total + bytes, 0)

  return {
    async put(result) {
      results.push({ ...result })
    },

    async read(userId, id, { start, end }, now) {
      const found = ownedBy(userId).find((result) => result.id === id && result.expiresAt > now)
      return found && { text: found.text.slice(start, end), totalLength: found.text.length }
    },

    async usage(userId, expiringBefore) {
      const own = ownedBy(userId)
      const older = own.filter(({ expiresAt }) => expiresAt < expiringBefore)
      return { everyone: sum(results), user: sum(own), older: sum(older) }
    },

    async deleteOldest(userId) {
      const [oldest] = ownedBy(userId).sort((a, b) => a.expiresAt - b.expiresAt)
      results = results.filter((result) => result !== oldest)
      return oldest && { bytes: oldest.bytes, expiresAt: oldest.expiresAt }
    },

    deleteExpired(now) {
      results = results.filter(({ expiresAt }) => expiresAt > now)
    },
  }
}
