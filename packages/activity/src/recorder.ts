import type { Clock, Logger } from '@workbench/common'
import { type ActivityStore, createIds, type Entry } from '@workbench/store'
import { type Actor, type Call, type Change, callEntry, changeEntry } from './entry.ts'
import { createQueue } from './queue.ts'

const COMMIT_WAIT_MS = 5000

export interface RecorderOptions {
  store: Pick<ActivityStore, 'append'>
  log: Logger
  /** Hears of each entry as it is made, whatever becomes of it. */
  onEntry?(entry: Entry): void
  now?: Clock
}

export type Recorder = ReturnType<typeof createRecorder>

export function createRecorder({ store, log, onEntry, now = Date.now }: RecorderOptions) {
  const { push, flush, stats, close } = createQueue((entries) => store.append(entries), log)
  const nextId = createIds()

  function stamp() {
    const at = now()
    return { id: nextId(at), at }
  }

  /** An agent that gets no reply repeats its call, so a database that hangs is not waited for. */
  function commit(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, COMMIT_WAIT_MS)
      flush().then(() => resolve(clearTimeout(timer)))
    })
  }

  return {
    flush,
    stats,
    close,

    /**
     * A call that may have changed something gives a promise, and its reply must wait for that.
     * Calls that wait together share one commit.
     */
    recordCall(actor: Actor, call: Call): Promise<void> | undefined {
      const entry = callEntry(stamp(), actor, call)
      onEntry?.(entry)
      push(entry)
      return call.effect === undefined || call.effect === 'read' ? undefined : commit()
    },

    /** Writes at once. The change itself has been made, so a failure only puts this in the queue. */
    async recordChange(change: Change): Promise<void> {
      const entry = changeEntry(stamp(), change)
      onEntry?.(entry)
      await store.append([entry]).catch(() => push(entry))
    },
  }
}
