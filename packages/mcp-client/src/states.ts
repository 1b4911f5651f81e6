import { type ChangeFeed, type Clock, createCache, type Records } from '@workbench/common'
import type { StoredDefinition } from '@workbench/core'

/** How late another process's change may be seen. This one's own show at once. */
const CACHE_MS = 500
const UNCHANGED_MS = 5 * 60_000

interface Subject {
  server: Pick<StoredDefinition, 'id' | 'revision'>
  userId: string
}

/**
 * What one user's requests have shown of one server. States are stored, so that every replica
 * knows them. A change to the server empties them, so every field of `State` is optional.
 */
export interface ServerStates<State> {
  get(subject: Subject): Promise<State>
  /** A field that is `undefined` is removed, and one that is left out stays. */
  update(subject: Subject, change: State): Promise<void>
  delete(subject: Subject): Promise<void>
}

export function createServerStates<State extends object>(
  records: Records<State & { revision: string }>,
  { changes, now }: { changes?: ChangeFeed; now?: Clock },
): ServerStates<State> {
  type Stored = State & { revision: string }
  const cache = createCache<{ userId: string; stored?: Stored }>({
    ttlMs: CACHE_MS,
    extend: changes && {
      maxMs: UNCHANGED_MS,
      isCurrent: ({ userId }, loadedAt) => changes.unchangedSince(userId, loadedAt),
    },
    now,
  })
  const keyOf = ({ userId, server }: Subject) => `${userId}/${server.id}`
  const current = (stored: Stored | undefined, { revision }: Subject['server']) =>
    (stored?.revision === revision ? stored : {}) as State

  return {
    async get(subject) {
      const key = keyOf(subject)
      const load = async () => ({ userId: subject.userId, stored: await records.get(key) })
      return current((await cache.get(key, load))?.stored, subject.server)
    },

    async update(subject, change) {
      const { server, userId } = subject
      const key = keyOf(subject)
      const next = { ...change, revision: server.revision }
      if (!(await records.add(key, next, { userId }))) {
        await records.update(key, (stored) => ({ ...current(stored, server), ...next }))
      }
      cache.delete(key)
    },

    delete: async (subject) => void (await records.delete(keyOf(subject))),
  }
}
