import { EventEmitter } from 'node:events'
import { CodedError } from '@workbench/common'
import type { Controller } from './live/protocol.ts'

const UNWATCHED_MS = 60_000
const UNTOUCHED_MS = 10 * 60_000

/** Who drives the agents' tabs. A person who leaves without handing back loses control. */
export interface Control {
  events: EventEmitter<{ change: [Controller] }>
  by(): Controller
  set(by: Controller): void
  /** Restarts the timer after which control goes back to the agents. */
  notePresence(): void
  /** Aborts with `BROWSER_BUSY` when a person takes over. */
  takeover(): AbortSignal
  /** Counts a viewer until the returned function is called. */
  watch(): () => void
}

export function createControl(): Control {
  const events = new EventEmitter<{ change: [Controller] }>().setMaxListeners(0)
  let by: Controller = 'agent'
  let takeover = new AbortController()
  let viewers = 0
  let handBack: NodeJS.Timeout | undefined

  function notePresence() {
    clearTimeout(handBack)
    if (by === 'agent') return
    handBack = setTimeout(() => set('agent'), viewers > 0 ? UNTOUCHED_MS : UNWATCHED_MS).unref()
  }

  function set(next: Controller) {
    if (next === 'person') {
      const message =
        'The user has taken over the browser. Try again once they have handed it back in the portal.'
      takeover.abort(new CodedError('BROWSER_BUSY', message))
    } else if (by === 'person') takeover = new AbortController()
    by = next
    notePresence()
    events.emit('change', by)
  }

  return {
    events,
    set,
    notePresence,
    by: () => by,
    takeover: () => takeover.signal,
    watch() {
      viewers++
      notePresence()
      return () => {
        viewers--
        notePresence()
      }
    },
  }
}
