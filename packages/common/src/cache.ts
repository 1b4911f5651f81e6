import { monotonicNow } from './clock.ts'
import type { Clock } from './types.ts'

export interface Cache<Value> {
  /** Callers that race share one `load`. A miss (`undefined`) or a failure is not kept. */
  get(key: string, load: () => Promise<Value | undefined>): Promise<Value | undefined>
  delete(key: string): void
  clear(): void
}

/** Knows whose data has changed, in any process. */
export interface ChangeFeed {
  /** Whether data read at `time`, by `monotonicNow`, was current half a second ago. False if unsure. */
  unchangedSince(userId: string, time: number): boolean
}

export interface CacheOptions<Value = unknown> {
  /** Counted from when the load began, so it bounds how stale an answer can be. */
  ttlMs: number
  /** Keeps a value past `ttlMs`, for `maxMs` at most, while it is known to be current. */
  extend?: { maxMs: number; isCurrent(value: Value, loadedAt: number): boolean }
  maxEntries?: number
  /** `monotonicNow` by default. A clock that can be set back would keep values too long. */
  now?: Clock
}

interface Entry<Value> {
  promise: Promise<Value | undefined>
  value?: Value
  loadedAt: number
}

export function createCache<Value>(options: CacheOptions<Value>): Cache<Value> {
  const { ttlMs, extend, maxEntries = 50_000, now = monotonicNow } = options
  const maxMs = extend?.maxMs ?? ttlMs
  const entries = new Map<string, Entry<Value>>()

  function holds({ value, loadedAt }: Entry<Value>, time: number) {
    if (time < loadedAt + ttlMs) return true
    return time < loadedAt + maxMs && value !== undefined && extend?.isCurrent(value, loadedAt)
  }

  return {
    get(key, load) {
      const time = now()
      const hit = entries.get(key)
      if (hit && holds(hit, time)) return hit.promise

      // Entries stay in order of age, so the expired and the surplus are at the front.
      entries.delete(key)
      for (const [oldKey, old] of entries) {
        if (time < old.loadedAt + maxMs && entries.size < maxEntries) break
        entries.delete(oldKey)
      }
      const entry: Entry<Value> = { promise: load(), loadedAt: time }
      entries.set(key, entry)
      const forget = () => entries.get(key) === entry && entries.delete(key)
      entry.promise.then((value) => {
        entry.value = value
        if (value === undefined) forget()
      }, forget)
      return entry.promise
    },
    delete: (key) => void entries.delete(key),
    clear: () => entries.clear(),
  }
}
