import { CodedError, hashToken, withLease } from '@workbench/common'
import type { Context } from './context.ts'
import { stopListening } from './loopback.ts'
import type { Attempt, Exchange, Progress } from './store.ts'

const WAIT_MS = 10 * 60_000
const KEEP_MS = 60 * 60_000
const LEASE_MS = 15_000
const TIMED_OUT: Progress['error'] = {
  code: 'TIMED_OUT',
  message: 'The sign-in was not finished within 10 minutes. Start it again.',
  details: {},
}

/** The id is a hash, so whoever follows a sign-in cannot learn the `state` that finishes it. */
export const idOf = (state: string) => `signin_${hashToken(state)}`

/** The sign-ins that are under way. At most one waits for each server. */
export interface Attempts {
  /** Stores a new attempt, and cancels the server's earlier one. */
  add(waiting: Progress, exchange: Exchange): Promise<void>
  progress(id: string): Promise<Progress | undefined>
  /** Takes what the callback needs. If callbacks race, one gets it and the rest get `BAD_STATE`. */
  claim(id: string): Promise<{ waiting: Progress; exchange: Exchange }>
  /** Does nothing if the attempt has already ended. */
  end(id: string, outcome: Pick<Progress, 'state' | 'error'>): Promise<void>
  cancel(id: string): Promise<void>
  cancelNewest(name: string): Promise<void>
  /** Holds the server's lock, so that no callback stores a sign-in during a cancel or a sign-out. */
  locked<T>(name: string, work: () => Promise<T>): Promise<T>
}

export function createAttempts({ store, now }: Context): Attempts {
  function progressOf({ deadline, exchange, ...progress }: Attempt): Progress {
    const isLate = progress.state === 'waiting' && now() >= deadline
    return isLate ? { ...progress, state: 'failed', error: TIMED_OUT } : progress
  }
  const isWaiting = (attempt: Attempt) => progressOf(attempt).state === 'waiting'

  async function progress(id: string) {
    const attempt = await store.attempts.get(id)
    return attempt && progressOf(attempt)
  }

  async function end(id: string, outcome: Pick<Progress, 'state' | 'error'>) {
    await store.attempts.update(id, (attempt) =>
      isWaiting(attempt) ? { ...attempt, ...outcome, exchange: undefined } : undefined,
    )
  }

  async function cancel(id: string) {
    await end(id, { state: 'canceled' })
    stopListening(id)
  }

  async function cancelNewest(name: string) {
    const id = await store.newest.get(name)
    if (id) await cancel(id)
  }

  const locked = <T>(name: string, work: () => Promise<T>) =>
    withLease(
      store.leases,
      JSON.stringify(['mcp-signin', store.owner, name]),
      { ttlMs: LEASE_MS },
      work,
    )

  return {
    progress,
    end,
    cancel,
    cancelNewest,
    locked,

    add: (waiting, exchange) =>
      locked(waiting.server, async () => {
        const kept = { expiresAt: now() + KEEP_MS }
        await cancelNewest(waiting.server)
        await store.attempts.put(
          waiting.id,
          { ...waiting, exchange, deadline: now() + WAIT_MS },
          kept,
        )
        await store.newest.put(waiting.server, waiting.id, kept)
      }),

    async claim(id) {
      let exchange: Exchange | undefined
      const claimed = await store.attempts.update(id, (attempt) => {
        exchange = isWaiting(attempt) ? attempt.exchange : undefined
        return exchange && { ...attempt, exchange: undefined }
      })
      if (claimed && exchange) return { waiting: progressOf(claimed), exchange }
      const message = 'This sign-in has expired, was used or is not yours. Start it again.'
      throw new CodedError('BAD_STATE', message)
    },
  }
}
