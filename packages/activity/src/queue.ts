import { setImmediate as nextTurn } from 'node:timers/promises'
import { type Logger, messageOf } from '@workbench/common'
import type { Entry } from '@workbench/store'

const BATCH_SIZE = 500
const DELAY_MS = 1000
export const CAPACITY = 100_000
/** Extra room for changes alone, so that a flood of calls cannot push one off the record. */
const RESERVE = 10_000

/** Holds entries until `write` has taken them, through an outage too. */
export function createQueue(write: (entries: Entry[]) => Promise<void>, log: Logger) {
  const waiting: Entry[] = []
  let written = 0
  let dropped = 0
  let gap: { dropped: number; from: number; to: number } | undefined
  let failing = false
  let closed = false
  let timer: NodeJS.Timeout | undefined
  let writing: Promise<boolean> | undefined

  function drop({ at }: Entry) {
    if (!gap) log.error({ waiting: waiting.length }, 'The activity queue is dropping new records')
    gap = { dropped: (gap?.dropped ?? 0) + 1, from: gap?.from ?? at, to: at }
    dropped++
  }

  function reportGap() {
    if (gap) log.error(gap, 'Activity records were dropped')
    gap = undefined
  }

  async function writeBatch(): Promise<boolean> {
    // SQLite's calls are synchronous, so requests get a turn before each batch.
    await nextTurn()
    const batch = waiting.slice(0, BATCH_SIZE)
    try {
      await write(batch)
      waiting.splice(0, batch.length)
      written += batch.length
      if (waiting.length < CAPACITY / 2) reportGap()
      failing = false
    } catch (error) {
      if (!failing) log.warn({ reason: messageOf(error) }, 'Activity is waiting for the database')
      failing = true
    }
    writing = undefined
    return !failing
  }

  /** Writes what is waiting now, as far as the database lets it. It never rejects. */
  async function flush(): Promise<void> {
    const target = written + waiting.length
    while (written < target) {
      writing ??= writeBatch()
      if (!(await writing)) return
    }
  }

  function schedule() {
    timer ??= setTimeout(async () => {
      await flush()
      timer = undefined
      if (waiting.length > 0 && !closed) schedule()
    }, DELAY_MS).unref()
  }

  return {
    flush,
    stats: () => ({ waiting: waiting.length, dropped }),

    push(entry: Entry): void {
      const room = entry.kind === 'call' ? CAPACITY : CAPACITY + RESERVE
      if (closed || waiting.length >= room) {
        drop(entry)
        return
      }
      waiting.push(entry)
      schedule()
    },

    async close(): Promise<void> {
      closed = true
      clearTimeout(timer)
      await flush()
      for (const entry of waiting.splice(0)) drop(entry)
      reportGap()
    },
  }
}
