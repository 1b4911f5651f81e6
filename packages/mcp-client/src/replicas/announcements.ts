import { createCache, createKeyedQueue, type Records, randomId } from '@workbench/common'
import { LRUCache } from 'lru-cache'
import { sessionKeyOf } from '../sessions/keys.ts'
import type { SessionEvents } from '../sessions/sessions.ts'
import type { Upstream } from '../upstream.ts'

const STORED_MS = 24 * 3_600_000

/** For each of a person's open sessions, a stamp that is new whenever its lists may have changed. */
export type Stamps = Record<string, string>

/** Tells the other replicas that the lists of a session which is held here have changed. */
export interface Announcements extends SessionEvents {
  /** Resolves when the other replicas can know all that has happened here. */
  stored(userId: string): Promise<void>
  /** On another replica, repeats the events of the holder that have not been seen. */
  catchUp(upstream: Upstream): Promise<void>
}

export function createAnnouncements(
  records: Records<Stamps>,
  events: SessionEvents,
): Announcements {
  const held = new Map<string, Stamps>()
  const writes = createKeyedQueue()
  // With no lifetime, it only joins the reads of one search.
  const reads = createCache<Stamps>({ ttlMs: 0 })
  const seen = new LRUCache<string, string>({ max: 10_000 })

  function announce(upstream: Upstream, stamp?: string) {
    const { userId } = upstream
    if (upstream.agentId === undefined) return
    const { [sessionKeyOf(upstream)]: _old, ...stamps } = held.get(userId) ?? {}
    if (stamp) stamps[sessionKeyOf(upstream)] = stamp
    if (Object.keys(stamps).length > 0) held.set(userId, stamps)
    else held.delete(userId)
    async function write() {
      // A later change has its own write.
      if ((held.get(userId) ?? stamps) !== stamps) return
      await records.put(userId, stamps, { userId, expiresAt: Date.now() + STORED_MS })
    }
    // If it fails, the others go by the lists that they have, and ask about a tool that they lack.
    writes.run(userId, write).catch(() => {})
  }

  return {
    opened: (upstream) => announce(upstream, randomId('list')),
    changed: (upstream) => announce(upstream, randomId('list')),
    closed: (upstream) => announce(upstream),
    stored: (userId) => writes.run(userId, async () => {}),

    async catchUp(upstream) {
      const key = sessionKeyOf(upstream)
      const stamp = (await reads.get(upstream.userId, () => records.get(upstream.userId)))?.[key]
      if (stamp === seen.get(key)) return
      seen.set(key, stamp)
      if (!stamp) return events.closed(upstream)
      events.changed(upstream, 'tools')
      events.changed(upstream, 'others')
    },
  }
}
