import { type Clock, createKeyedQueue, type Logger, messageOf } from '@workbench/common'
import type { Claims } from './claims.ts'

/** What a lease is held for. */
export interface Resource {
  /** Whether this process has something open for the user, with or without work under way. */
  isOpen(userId: string): boolean
  /** Another replica has taken over: close it, and save nothing. */
  abandon(userId: string): Promise<void>
}

interface Options {
  claims: Claims
  resource: Resource
  renewEveryMs: number
  log: Logger
  now: Clock
}

interface Tenure {
  expiresAt: number
  working: number
  heartbeat: NodeJS.Timeout
}

export type Tenures = ReturnType<typeof createTenures>

/** The leases that this process holds. Each is kept while it is in use, and no longer. */
export function createTenures({ claims, resource, renewEveryMs, log, now }: Options) {
  const held = new Map<string, Tenure>()
  // A release must not overtake the next claim, nor a claim the closing of a lost browser.
  const queue = createKeyedQueue()

  function forget(userId: string) {
    clearInterval(held.get(userId)?.heartbeat)
    held.delete(userId)
  }

  async function renew(userId: string, tenure: Tenure) {
    const claim = await claims.renew(userId)
    if (claim) {
      tenure.expiresAt = claim.expiresAt
      return
    }
    log.warn({ userId }, 'A browser is closing, since its lease is lost')
    forget(userId)
    await resource.abandon(userId)
  }

  async function release(userId: string) {
    forget(userId)
    await claims.release(userId)
  }

  const isInUse = (userId: string, { working }: Tenure) => working > 0 || resource.isOpen(userId)

  /** A failure is only logged: the next beat tries again, and an idle lease runs out. */
  const upkeep = (userId: string, step: (tenure: Tenure) => Promise<void>) =>
    queue
      .run(userId, async () => {
        const tenure = held.get(userId)
        if (tenure) await step(tenure)
      })
      .catch((error) => log.warn({ userId, reason: messageOf(error) }, 'A lease was not updated'))

  function beat(userId: string) {
    if (queue.isBusy(userId)) return
    void upkeep(userId, (tenure) =>
      isInUse(userId, tenure) ? renew(userId, tenure) : release(userId),
    )
  }

  async function take(userId: string) {
    const claim = await claims.take(userId)
    if (!claim) return
    const heartbeat = setInterval(beat, renewEveryMs, userId).unref()
    held.set(userId, { expiresAt: claim.expiresAt, working: 0, heartbeat })
  }

  const enter = (userId: string) =>
    queue.run(userId, async () => {
      const known = held.get(userId)
      if (!known) await take(userId)
      else if (known.expiresAt <= now()) await renew(userId, known)
      const tenure = held.get(userId)
      if (tenure) tenure.working++
      return tenure
    })

  return {
    has: (userId: string) => held.has(userId),

    /** Runs `work` under the user's lease, taking it if it is free. Nothing if it is another's. */
    async hold<T>(userId: string, work: () => Promise<T>): Promise<{ value: T } | undefined> {
      const tenure = await enter(userId)
      if (!tenure) return undefined
      try {
        return { value: await work() }
      } finally {
        tenure.working--
        await upkeep(userId, async (current) => {
          if (!isInUse(userId, current)) await release(userId)
        })
      }
    },

    async close() {
      await Promise.all([...held.keys()].map((userId) => upkeep(userId, () => release(userId))))
    },
  }
}
