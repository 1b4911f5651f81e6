import { type ChangeFeed, type Clock, monotonicNow } from '@workbench/common'
import type { ChangeSource } from './source.ts'

const READ_EVERY_MS = 200
const MAX_LAG_MS = 500

export interface ChangeAlerts {
  /** `listener` may also be called when nothing has changed. The returned function unsubscribes. */
  subscribe(userId: string, listener: () => void): () => void
}

export type Changes = ChangeFeed & ChangeAlerts

/** Reads the source only while it is asked or awaited, so an idle server leaves the database alone. */
export function createChangeFeed(
  source: Pick<ChangeSource, 'read'>,
  now: Clock = monotonicNow,
): Changes {
  const changedAt = new Map<string, number>()
  const subscribers = new Set<{ userId: string; listener(): void }>()
  let completeFrom = Infinity
  let completeUntil = -Infinity
  let nextReadAt = -Infinity
  let ticker: NodeJS.Timeout | undefined

  function readIfDue() {
    if (now() >= nextReadAt) read()
  }

  async function read() {
    const began = now()
    nextReadAt = Infinity
    try {
      const users = await source.read()
      if (!users) completeFrom = now()
      for (const userId of users ?? []) changedAt.set(userId, now())
      completeUntil = began
      for (const { userId, listener } of subscribers) {
        if (!users || users.includes(userId)) listener()
      }
    } catch {
      // The feed falls behind, so callers read the database, and meet its failure themselves.
    }
    nextReadAt = began + READ_EVERY_MS
  }

  return {
    unchangedSince(userId, time) {
      readIfDue()
      if (now() - completeUntil >= MAX_LAG_MS) return false
      return time > completeFrom && time > (changedAt.get(userId) ?? -Infinity)
    },

    subscribe(userId, listener) {
      const subscriber = { userId, listener }
      subscribers.add(subscriber)
      // Ticks of a whole period would often come just too early, and halve the rate.
      ticker ??= setInterval(readIfDue, READ_EVERY_MS / 4).unref()
      return () => {
        subscribers.delete(subscriber)
        if (subscribers.size > 0) return
        clearInterval(ticker)
        ticker = undefined
      }
    },
  }
}
