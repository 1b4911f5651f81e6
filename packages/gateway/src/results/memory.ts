import type { ResultStore, StoredResult } from './store.ts'

export function memoryResultStore(): ResultStore {
  const results = new Map<string, StoredResult>()
  const keyOf = (userId: string, id: string) => JSON.stringify([userId, id])

  return {
    async put(result) {
      results.set(keyOf(result.userId, result.id), { ...result })
    },

    async get(userId, id, now) {
      const result = results.get(keyOf(userId, id))
      return result && result.expiresAt > now ? result.text : undefined
    },
  }
}
