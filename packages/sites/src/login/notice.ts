import { setTimeout as sleep } from 'node:timers/promises'
import type { WatchedLogin } from './window.ts'

const TICK_MS = 150
/** A page's first requests show its token and its API, so they are let finish. */
const QUIET_MS = 700
/** Some pages never go quiet. */
const LONGEST_WAIT_MS = 5000
/** A page that keeps changing is looked at ever less often, since each look sends requests. */
const LONGEST_PAUSE_MS = 10_000

/** Calls `look` each time that the window has settled after a change, until `signal` aborts. */
export async function lookWhenSettled(
  window: WatchedLogin,
  look: () => Promise<unknown>,
  signal: AbortSignal,
) {
  let lookedAt = 0
  let changedAt: number | undefined
  let place = ''
  let repeats = 0

  while (!signal.aborted) {
    await sleep(TICK_MS, undefined, { ref: false })
    const [now, busyAt] = [Date.now(), window.busyAt()]
    const current = `${window.page().url()} ${window.actedAt()}`
    if (current !== place) [place, repeats, changedAt] = [current, 0, now]
    else if (busyAt >= lookedAt) changedAt ??= now
    // A script may remove the form, or the site may recover, with no request to show for it.
    const isDue =
      changedAt === undefined
        ? repeats < 3 && now - lookedAt > 1000 * 2 ** repeats
        : now - busyAt >= QUIET_MS || now - changedAt >= LONGEST_WAIT_MS
    const pauseMs = Math.min(LONGEST_PAUSE_MS, repeats * 500)
    if (signal.aborted || !isDue || now - lookedAt < pauseMs) continue
    lookedAt = now
    changedAt = undefined
    repeats++
    await look()
  }
}
