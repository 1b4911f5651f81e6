import {
  type Cache,
  type Clock,
  type ErrorCode,
  type Leases,
  memoryLeases,
  memoryRecords,
  type RecordOptions,
  type Records,
  randomId,
} from '@workbench/common'
import type { StoredSignIn, Terms } from './record.ts'

export type Table<T> = Pick<Records<T>, 'get' | 'put' | 'update' | 'delete'>

/** What the callback needs. It is erased once used. */
export interface Exchange {
  terms: Terms
  verifier?: string
  /** The authorization server promised an `iss` in the callback. */
  sendsIss: boolean
}

export interface Progress {
  id: string
  /** The name that it was started with. */
  server: string
  /** For the person to open. */
  url: string
  state: 'waiting' | 'done' | 'failed' | 'canceled'
  /** Why it failed. */
  error?: { code: ErrorCode; message: string; details: Record<string, unknown> }
}

export interface Attempt extends Progress {
  deadline: number
  exchange?: Exchange
}

/** One owner's data. Processes that share it can each take any step of a sign-in. */
export interface SignInStore {
  /** The same in every process. It keeps this owner's leases apart from others'. */
  owner: string
  /** By server name. Never from a cache. */
  signIns: Table<StoredSignIn>
  /** As `signIns.get`, but it may be out of date by another process's recent write. */
  cached(name: string): Promise<StoredSignIn | undefined>
  /** By id. */
  attempts: Table<Attempt>
  /** The id of the newest attempt, by server name. */
  newest: Table<string>
  leases: Leases
}

export interface RecordsStoreOptions {
  records<T>(kind: string): Records<T>
  leases: Leases
  owner: string
  /** The records go when this user does. */
  userId?: string
  /** One for all owners. Its time to live bounds how late another process's sign-out is seen. */
  cache?: Cache<StoredSignIn>
}

/** One owner's share of records that many owners use. */
export function recordsStore(options: RecordsStoreOptions): SignInStore {
  const { leases, owner, userId, cache } = options
  const keyOf = (id: string) => JSON.stringify([owner, id])

  function table<T>(kind: string, written: (key: string) => void = () => {}): Table<T> {
    const records = options.records<T>(kind)
    const write = <R>(id: string, change: (key: string) => Promise<R>) =>
      change(keyOf(id)).finally(() => written(keyOf(id)))
    return {
      get: (id) => records.get(keyOf(id)),
      put: (id, value, { expiresAt }: RecordOptions = {}) =>
        write(id, (key) => records.put(key, value, { expiresAt, userId })),
      update: (id, change) => write(id, (key) => records.update(key, change)),
      delete: (id) => write(id, (key) => records.delete(key)),
    }
  }

  const signIns = table<StoredSignIn>('mcp-signins', (key) => cache?.delete(key))
  return {
    owner,
    signIns: {
      ...signIns,
      get(name) {
        // A caller skips the cache when it suspects that the entry is stale, so drop the entry.
        cache?.delete(keyOf(name))
        return signIns.get(name)
      },
    },
    cached: (name) => cache?.get(keyOf(name), () => signIns.get(name)) ?? signIns.get(name),
    attempts: table('mcp-signin-attempts'),
    newest: table('mcp-signin-newest'),
    leases,
  }
}

export function memoryStore({ now }: { now?: Clock } = {}): SignInStore {
  const records = <T>() => memoryRecords<T>({ now })
  return recordsStore({ records, leases: memoryLeases({ now }), owner: randomId('owner') })
}
