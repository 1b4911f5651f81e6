import { type Clock, createKeyedQueue, type Logger, messageOf } from '@workbench/common'
import type { LeaseRecords } from './lease-records.ts'

/** What a lease is held for. */
export interface Resource {
  /** Whether this process has something open for the user, with or without work under way. */
  isOpen(userId: string): boolean
  /** Another replica has taken over: close it, and save nothing. */
  abandon(userId: string): Promise<void>
}

interface Options {
  leaseRecords: LeaseRecords
  resource: Resource
  renewEveryMs: number
  log: Logger
  now: Clock
}

interface HeldLease {
  expiresAt: number
  working: number
  heartbeat: NodeJS.Timeout
}

/** The leases that this process holds. Each is renewed while it is in use, and then released. */
export interface HeldLeases {
  has(userId: string): boolean
  /** Runs `work` under the user's lease, and takes that if it is free. Gives nothing if it is another's. */
  hold<T>(userId: string, work: () => Promise<T>): Promise<{ value: T } | undefined>
  /** Releases them all. */
  close(): Promise<void>
}

export function createHeldLeases({
  leaseRecords,
  resource,
  renewEveryMs,
  log,
  now,
}: Options): HeldLeases {
  const held = new Map<string, HeldLease>()
  // One user's steps run in order. Otherwise a slow release could undo the next take, or a take
  // could reuse a browser that is still closing.
  const queue = createKeyedQueue()

  function forget(userId: string) {
    clearInterval(held.get(userId)?.heartbeat)
    held.delete(userId)
  }

  async function renew(userId: string, lease: HeldLease) {
    const record = await leaseRecords.renew(userId)
    if (record) {
      lease.expiresAt = record.expiresAt
      return
    }
    log.warn({ userId }, "A user's browser and local servers are closing, since the lease is lost")
    forget(userId)
    await resource.abandon(userId)
  }

  async function release(userId: string) {
    forget(userId)
    await leaseRecords.release(userId)
  }

  const isInUse = (userId: string, { working }: HeldLease) => working > 0 || resource.isOpen(userId)

  /** A failure is only logged, since the next heartbeat tries again and an unused lease expires. */
  const inTurn = (userId: string, step: (lease: HeldLease) => Promise<void>) =>
    queue
      .run(userId, async () => {
        const lease = held.get(userId)
        if (lease) await step(lease)
      })
      .catch((error) => log.warn({ userId, reason: messageOf(error) }, 'A lease was not updated'))

  function onHeartbeat(userId: string) {
    if (queue.isBusy(userId)) return
    void inTurn(userId, (lease) =>
      isInUse(userId, lease) ? renew(userId, lease) : release(userId),
    )
  }

  async function take(userId: string) {
    const record = await leaseRecords.take(userId)
    if (!record) return
    const heartbeat = setInterval(onHeartbeat, renewEveryMs, userId).unref()
    held.set(userId, { expiresAt: record.expiresAt, working: 0, heartbeat })
  }

  const enter = (userId: string) =>
    queue.run(userId, async () => {
      const known = held.get(userId)
      if (!known) await take(userId)
      else if (known.expiresAt <= now()) await renew(userId, known)
      const lease = held.get(userId)
      if (lease) lease.working++
      return lease
    })

  return {
    has: (userId) => held.has(userId),

    async hold(userId, work) {
      const lease = await enter(userId)
      if (!lease) return undefined
      try {
        return { value: await work() }
      } finally {
        lease.working--
        await inTurn(userId, async (current) => {
          if (!isInUse(userId, current)) await release(userId)
        })
      }
    },

    async close() {
      await Promise.all([...held.keys()].map((userId) => inTurn(userId, () => release(userId))))
    },
  }
}
