import { setTimeout as sleep } from 'node:timers/promises'
import { CodedError, isCodedError } from '@workbench/common'
import type { HeldLeases } from './held-leases.ts'
import type { Holder, LeaseRecords } from './lease-records.ts'

const RETRY_MS = 100

/** The other replica has certainly not begun the work, so it may be offered again. */
export const undelivered = (reason: string) => new CodedError('UNDELIVERED', reason)

/** The other replica may have done the work. */
export const unanswered = (cause: unknown) =>
  new CodedError(
    'BROWSER_UNAVAILABLE',
    'The replica that serves this user stopped answering, so this may or may not have been done. Check before you try again.',
    { cause, details: { outcome: 'unknown' } },
  )

export interface Routing<T> {
  here(): Promise<T>
  /** Throws `undelivered` to be tried again. `signal` also aborts if the holder loses the lease. */
  there(holder: Required<Holder>, signal: AbortSignal): Promise<T>
  /** The work changes nothing: it takes no lease, and is repeated if its answer is lost. */
  readOnly?: boolean
  signal?: AbortSignal
}

interface Options {
  leaseRecords: LeaseRecords
  heldLeases: HeldLeases
  self: Holder
  ttlMs: number
}

const NO_ADDRESS =
  "Another workbench process on this database has the user's browser or local servers open. To run several, set INTERNAL_URL on each, to the address at which the others reach it."

/** Runs work on the replica that holds the user's lease, which is this one if none does. */
export function createRouter({ leaseRecords, heldLeases, self, ttlMs }: Options) {
  /** A frozen or cut-off holder does not close its connection, so this gives up when its lease ends. */
  async function whileHeld<T>(userId: string, holder: Required<Holder>, routing: Routing<T>) {
    const gone = new AbortController()
    let misses = 0
    const watch = setInterval(async () => {
      const current = await leaseRecords.holderOf(userId).catch(() => holder)
      misses = current?.id === holder.id ? 0 : misses + 1
      // The first miss may be a holder that has finished, whose answer is on its way.
      if (misses > 1) gone.abort()
    }, ttlMs / 4)
    const signal = AbortSignal.any(routing.signal ? [routing.signal, gone.signal] : [gone.signal])
    return routing.there(holder, signal).finally(() => clearInterval(watch))
  }

  async function attempt<T>(userId: string, routing: Routing<T>): Promise<T> {
    const holder = heldLeases.has(userId) ? self : await leaseRecords.holderOf(userId)
    if (holder && holder.id !== self.id) {
      if (!holder.url || !self.url) throw undelivered(NO_ADDRESS)
      return whileHeld(userId, { id: holder.id, url: holder.url }, routing)
    }
    if (routing.readOnly && !holder) return routing.here()
    const done = await heldLeases.hold(userId, routing.here)
    if (!done) throw undelivered('This user keeps moving between replicas. Try again.')
    return done.value
  }

  return async <T>(userId: string, routing: Routing<T>): Promise<T> => {
    // Retries go on a little longer than a lease lasts, so that a dead holder's can be taken over.
    let deadline: number | undefined
    while (true) {
      routing.signal?.throwIfAborted()
      const startedAt = performance.now()
      try {
        return await attempt(userId, routing)
      } catch (error) {
        routing.signal?.throwIfAborted()
        if (!isCodedError(error)) throw error
        const isLostRead = routing.readOnly && error.details.outcome === 'unknown'
        if (error.code !== 'UNDELIVERED' && !isLostRead) throw error
        deadline ??= performance.now() + ttlMs * 1.25
        if (startedAt > deadline) throw new CodedError('BROWSER_UNAVAILABLE', error.message)
      }
      await sleep(RETRY_MS)
    }
  }
}
