import { type ChangeFeed, type Clock, createCache } from '@workbench/common'
import type { Connection, ConnectionRef, ConnectionStore } from '@workbench/core'

// What another process changes shows here within this time. Changes made here show at once.
const TTL_MS = 500
const UNCHANGED_TTL_MS = 5 * 60_000

export interface CachedConnectionStore extends ConnectionStore {
  /** As `get`, for the path that every call takes. */
  getCached: ConnectionStore['get']
  /** The default account. It also remembers that there is none, for services that need no sign-in. */
  getCachedOrNone(ownerId: string, integration: string): Promise<Connection | undefined>
}

export function cacheConnections(
  store: ConnectionStore,
  { changes, now }: { changes?: ChangeFeed; now?: Clock } = {},
): CachedConnectionStore {
  const ownersCache = <Value extends { ownerId: string }>() =>
    createCache<Value>({
      ttlMs: TTL_MS,
      extend: changes && {
        maxMs: UNCHANGED_TTL_MS,
        isCurrent: ({ ownerId }, loadedAt) => changes.unchangedSince(ownerId, loadedAt),
      },
      now,
    })
  const cache = ownersCache<Connection>()
  const absent = ownersCache<{ ownerId: string }>()
  const keyOf = (ownerId: string, integration: string, account = '') =>
    `${ownerId}/${integration}/${account}`
  const writing = <T>({ ownerId, integration, account }: ConnectionRef, write: Promise<T>) =>
    write.finally(() => {
      cache.delete(keyOf(ownerId, integration))
      absent.delete(keyOf(ownerId, integration))
      cache.delete(keyOf(ownerId, integration, account))
    })

  const getCached: ConnectionStore['get'] = (...args) =>
    cache.get(keyOf(...args), () => store.get(...args))

  return {
    getCached,

    async getCachedOrNone(ownerId, integration) {
      const load = async () => ((await getCached(ownerId, integration)) ? undefined : { ownerId })
      const isAbsent = await absent.get(keyOf(ownerId, integration), load)
      return isAbsent ? undefined : getCached(ownerId, integration)
    },

    async list(ownerId) {
      const all = await store.list(ownerId)
      // An agent that has seen a sign-in from another process in this list will call with it next.
      for (const { integration } of all) absent.delete(keyOf(ownerId, integration))
      return all
    },

    get: (...args) => store.get(...args),
    listEveryones: (integration) => store.listEveryones(integration),
    save: (ref, data) => writing(ref, store.save(ref, data)),
    update: (ref, revision, change) => writing(ref, store.update(ref, revision, change)),
    setDefault: (ref) => writing(ref, store.setDefault(ref)),
    delete: (ref) => writing(ref, store.delete(ref)),
  }
}
