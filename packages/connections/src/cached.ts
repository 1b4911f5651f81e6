import { type ChangeFeed, type Clock, createCache } from '@workbench/common'
import type { Connection, ConnectionRef, ConnectionStore } from '@workbench/core'

// What another process changes shows here within this time. Changes made here show at once.
const TTL_MS = 500
const UNCHANGED_TTL_MS = 5 * 60_000

export interface CachedConnectionStore extends ConnectionStore {
  /** As `get`, for the path that every call takes. */
  getCached: ConnectionStore['get']
}

export function cacheConnections(
  store: ConnectionStore,
  { changes, now }: { changes?: ChangeFeed; now?: Clock } = {},
): CachedConnectionStore {
  const cache = createCache<Connection>({
    ttlMs: TTL_MS,
    extend: changes && {
      maxMs: UNCHANGED_TTL_MS,
      isCurrent: ({ ownerId }, loadedAt) => changes.unchangedSince(ownerId, loadedAt),
    },
    now,
  })
  const keyOf = (ownerId: string, integration: string, account = '') =>
    `${ownerId}/${integration}/${account}`
  const writing = <T>({ ownerId, integration, account }: ConnectionRef, write: Promise<T>) =>
    write.finally(() => {
      cache.delete(keyOf(ownerId, integration))
      cache.delete(keyOf(ownerId, integration, account))
    })

  return {
    getCached: (...args) => cache.get(keyOf(...args), () => store.get(...args)),
    get: (...args) => store.get(...args),
    list: (ownerId) => store.list(ownerId),
    listEveryones: (integration) => store.listEveryones(integration),
    save: (ref, data) => writing(ref, store.save(ref, data)),
    update: (ref, revision, change) => writing(ref, store.update(ref, revision, change)),
    setDefault: (ref) => writing(ref, store.setDefault(ref)),
    delete: (ref) => writing(ref, store.delete(ref)),
  }
}
