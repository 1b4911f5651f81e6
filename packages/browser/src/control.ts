import { EventEmitter } from 'node:events'
import { CodedError } from '@workbench/common'
import type { Controller } from './live/protocol.ts'

const UNWATCHED_MS = 60_000
const UNTOUCHED_MS = 10 * 60_000

export type Control = ReturnType<typeof createControl>

/** Who drives the agents' tabs. A person who leaves without handing back loses control. */
export function createControl() {
  const events = new EventEmitter<{ change: [Controller] }>().setMaxListeners(0)
  let by: Controller = 'agent'
  let agentsTurn = new AbortController()
  let viewers = 0
  let lapse: NodeJS.Timeout | undefined

  function notePresence() {
    clearTimeout(lapse)
    if (by === 'agent') return
    lapse = setTimeout(() => set('agent'), viewers > 0 ? UNTOUCHED_MS : UNWATCHED_MS).unref()
  }

  function set(next: Controller) {
    if (next === 'person') {
      const message =
        'The user has taken over the browser. Try again once they have handed it back in the portal.'
      agentsTurn.abort(new CodedError('BROWSER_BUSY', message))
    } else if (by === 'person') agentsTurn = new AbortController()
    by = next
    notePresence()
    events.emit('change', by)
  }

  return {
    events,
    set,
    notePresence,
    by: () => by,
    /** Aborts with `BROWSER_BUSY` when a person takes over. */
    agentsTurn: (): AbortSignal => agentsTurn.signal,
    /** Counts a viewer until the returned function is called. */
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
