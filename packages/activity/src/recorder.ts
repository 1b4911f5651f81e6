import type { Clock, Logger } from '@workbench/common'
import { type Actor, type Call, type Change, callEntry, changeEntry, type Entry } from './entry.ts'
import { createIds } from './ids.ts'
import { createQueue } from './queue.ts'
import type { ActivityStore } from './store.ts'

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

  return {
    flush,
    stats,
    close,

    recordCall(actor: Actor, call: Call): void {
      const entry = callEntry(stamp(), actor, call)
      onEntry?.(entry)
      push(entry)
    },

    /** Writes at once. The change itself has been made, so a failure only puts this in the queue. */
    async recordChange(change: Change): Promise<void> {
      const entry = changeEntry(stamp(), change)
      onEntry?.(entry)
      await store.append([entry]).catch(() => push(entry))
    },
  }
}
