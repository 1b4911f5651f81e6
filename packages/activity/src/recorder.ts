import type { Actor, Clock, Logger } from '@workbench/common'
import { type ActivityStore, createIds, type Entry } from '@workbench/store'
import { type Call, type Caller, type Change, callEntry, changeEntry } from './entry.ts'
import { createQueue } from './queue.ts'

const COMMIT_WAIT_MS = 5000

/** An agent that gets no reply repeats its request, so a database that hangs is waited for only briefly. */
function briefly(writing: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, COMMIT_WAIT_MS)
    writing.then(() => resolve(clearTimeout(timer)))
  })
}

export interface RecorderOptions {
  store: Pick<ActivityStore, 'append'>
  log: Logger
  now?: Clock
}

/** Writes calls and changes to the store. No method rejects. */
export interface Recorder {
  /**
   * A call that may have changed something gives a promise, and its reply must wait for that.
   * Calls that wait together share one commit.
   */
  recordCall(caller: Caller, call: Call): Promise<void> | undefined
  /** Writes at once. If the store fails, the entry waits in the queue. */
  recordChange(actor: Actor, change: Change): Promise<void>
  /** `listener` hears of each entry as it is made, even one that is never stored. */
  listen(listener: (entry: Entry) => void): void
  /** Writes what is waiting, as far as the store lets it. */
  flush(): Promise<void>
  stats(): { waiting: number; dropped: number }
  close(): Promise<void>
}

export function createRecorder({ store, log, now = Date.now }: RecorderOptions): Recorder {
  const { push, flush, stats, close } = createQueue((entries) => store.append(entries), log)
  const nextId = createIds()
  const listeners: ((entry: Entry) => void)[] = []

  function stamp() {
    const at = now()
    return { id: nextId(at), at }
  }

  return {
    flush,
    stats,
    close,
    listen: (listener) => void listeners.push(listener),

    recordCall(caller, call) {
      const entry = callEntry(stamp(), caller, call)
      for (const listener of listeners) listener(entry)
      push(entry)
      return call.effect === undefined || call.effect === 'read' ? undefined : briefly(flush())
    },

    recordChange(actor, change) {
      const entry = changeEntry(stamp(), actor, change)
      for (const listener of listeners) listener(entry)
      return briefly(store.append([entry]).catch(() => push(entry)))
    },
  }
}
