export interface StoredResult {
  id: string
  userId: string
  /** A store that persists it seals it. */
  text: string
  /** What it counts for against a quota. */
  bytes: number
  expiresAt: number
}

/** Positions in a text, as `String.slice` takes them. */
export interface Range {
  start: number
  end: number
}

/** The bytes that stored results count for. An expired result counts until it has been deleted. */
export interface ResultUsage {
  everyone: number
  user: number
  /** Of the user's, those that expire before the time that was asked about. */
  older: number
}

export interface ResultStore {
  /** Stores a result under a new id. */
  put(result: StoredResult): Promise<void>
  /** Costs the same however long the result is. Nothing for another user, or from `expiresAt` on. */
  read(
    userId: string,
    id: string,
    range: Range,
    now: number,
  ): Promise<{ text: string; totalLength: number } | undefined>
  usage(userId: string, expiringBefore: number): Promise<ResultUsage>
  /** Deletes the user's result that expires first, and tells what it was. */
  deleteOldest(userId: string): Promise<Pick<StoredResult, 'bytes' | 'expiresAt'> | undefined>
}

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
