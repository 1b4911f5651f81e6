import { CodedError, hashToken, withLease } from '@workbench/common'
import type { Context } from './context.ts'
import { stopListening } from './loopback.ts'
import type { Attempt, Exchange } from './store.ts'
import type { Progress } from './types.ts'

const WAIT_MS = 10 * 60_000
const KEEP_MS = 60 * 60_000
const LEASE_MS = 15_000
const TIMED_OUT: Progress['error'] = {
  code: 'TIMED_OUT',
  message: 'The sign-in was not finished within 10 minutes. Start it again.',
  details: {},
}

/** The id leads to the sign-in's progress, but not back to the `state` that finishes it. */
export const idOf = (state: string) => `signin_${hashToken(state)}`

export type Attempts = ReturnType<typeof createAttempts>

/** Sign-ins under way: at most one that waits for each server. */
export function createAttempts({ store, now }: Context) {
  function progressOf({ deadline, exchange, ...progress }: Attempt): Progress {
    const isLate = progress.state === 'waiting' && now() >= deadline
    return isLate ? { ...progress, state: 'failed', error: TIMED_OUT } : progress
  }
  const isWaiting = (attempt: Attempt) => progressOf(attempt).state === 'waiting'

  async function progress(id: string) {
    const attempt = await store.attempts.get(id)
    return attempt && progressOf(attempt)
  }

  /** The first outcome stands. */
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

  /** Keeps a callback from storing a sign-in while it is being cancelled or signed out of. */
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

    add: (waiting: Progress, exchange: Exchange) =>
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

    /** Of callbacks that race, one gets it. */
    async claim(id: string): Promise<{ waiting: Progress; exchange: Exchange }> {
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
