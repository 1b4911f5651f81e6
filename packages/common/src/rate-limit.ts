import { monotonicNow } from './clock.ts'
import { CodedError } from './errors.ts'
import type { Clock } from './types.ts'

export interface RateLimit {
  /** Counts one attempt. Past the limit, throws `RATE_LIMITED` with `details.retryAfterSec`. */
  hit(key: string): void
}

export interface RateLimitOptions {
  /** Attempts per key in one window, which opens at the key's first attempt. */
  limit: number
  windowMs: number
  now?: Clock
}

/** Past this the oldest key is forgotten, so that a flood of keys shuts nobody out. */
const MAX_KEYS = 10_000

/** Limits attempts for each key. The counts are this process's own. */
export function createRateLimit({
  limit,
  windowMs,
  now = monotonicNow,
}: RateLimitOptions): RateLimit {
  const windows = new Map<string, { count: number; endsAt: number }>()

  function windowOf(key: string, time: number) {
    const current = windows.get(key)
    if (current && current.endsAt > time) return current

    // Windows stay in order of age, so the ended and the surplus are at the front.
    windows.delete(key)
    for (const [oldKey, old] of windows) {
      if (old.endsAt > time && windows.size < MAX_KEYS) break
      windows.delete(oldKey)
    }
    const opened = { count: 0, endsAt: time + windowMs }
    windows.set(key, opened)
    return opened
  }

  return {
    hit(key) {
      const time = now()
      const window = windowOf(key, time)
      window.count++
      if (window.count <= limit) return
      const retryAfterSec = Math.ceil((window.endsAt - time) / 1000)
      throw new CodedError(
        'RATE_LIMITED',
        `Too many attempts: the limit is ${limit} in ${windowMs / 1000} s. Try again in ${retryAfterSec} s.`,
        { details: { retryAfterSec } },
      )
    },
  }
}
