import { setTimeout as sleep } from 'node:timers/promises'
import { monotonicNow } from './clock.ts'
import { CodedError } from './errors.ts'
import type { Clock } from './types.ts'

export interface Lease {
  /** Does nothing once another holder has the name. */
  release(): Promise<void>
  /** Makes it last `ttlMs` from now. False when it has already expired or been released. */
  extend(ttlMs: number): Promise<boolean>
}

/** Named locks that expire, so that a holder that dies blocks nobody for long. */
export interface Leases {
  /** Gives `undefined` while someone else holds the name, in this process or another. */
  acquire(name: string, ttlMs: number): Promise<Lease | undefined>
}

export function memoryLeases({ now = monotonicNow }: { now?: Clock } = {}): Leases {
  const holders = new Map<string, { expiresAt: number }>()

  return {
    async acquire(name, ttlMs) {
      const current = holders.get(name)
      if (current && current.expiresAt > now()) return undefined
      const holder = { expiresAt: now() + ttlMs }
      holders.set(name, holder)
      return {
        async release() {
          if (holders.get(name) === holder) holders.delete(name)
        },
        async extend(ttlMs) {
          if (holders.get(name) !== holder || holder.expiresAt <= now()) return false
          holder.expiresAt = now() + ttlMs
          return true
        },
      }
    },
  }
}

const FIRST_WAIT_MS = 10
const LONGEST_WAIT_MS = 250

/**
 * Waits for the lease, holds it while `work` runs, and releases it. `signal` ends the wait.
 * The signal that `work` gets aborts with `LEASE_LOST` if the lease could not be kept.
 */
export async function withLease<T>(
  leases: Leases,
  name: string,
  { ttlMs, signal }: { ttlMs: number; signal?: AbortSignal },
  work: (lost: AbortSignal) => Promise<T>,
): Promise<T> {
  const lease = await waitForLease(leases, name, ttlMs, signal)
  const lost = new AbortController()
  const stopExtending = keepExtended(lease, ttlMs, () => {
    lost.abort(new CodedError('LEASE_LOST', `The lease on "${name}" ran out. Try again.`))
  })
  try {
    return await work(lost.signal)
  } finally {
    stopExtending()
    // The lease expires by itself, so a failed release need not fail the work.
    await lease.release().catch(() => {})
  }
}

async function waitForLease(leases: Leases, name: string, ttlMs: number, signal?: AbortSignal) {
  for (let waitMs = FIRST_WAIT_MS; ; waitMs = Math.min(waitMs * 2, LONGEST_WAIT_MS)) {
    signal?.throwIfAborted()
    const lease = await leases.acquire(name, ttlMs)
    if (lease) return lease
    // Jitter spreads the waiters out. An abort is thrown above, with the caller's own reason.
    await sleep(waitMs * (0.5 + Math.random()), undefined, { signal }).catch(() => {})
  }
}

function keepExtended(lease: Lease, ttlMs: number, onLost: () => void): () => void {
  let stopped = false
  const expiry = setTimeout(onLost, ttlMs)
  const heartbeat = setInterval(async () => {
    // If extending fails, the next try may still be in time. `expiry` fires if none is.
    const held = await lease.extend(ttlMs).catch(() => undefined)
    if (stopped || held === undefined) return
    if (held) expiry.refresh()
    else onLost()
  }, ttlMs / 3)

  return () => {
    stopped = true
    clearTimeout(expiry)
    clearInterval(heartbeat)
  }
}
