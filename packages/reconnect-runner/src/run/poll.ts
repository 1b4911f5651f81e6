import { setTimeout as sleep } from 'node:timers/promises'

const FIRST_PAUSE_MS = 20

/** Repeats `attempt`, ever more slowly, until it gives something. Nothing comes after an abort. */
export async function poll<T>(
  attempt: () => Promise<T | false | null | undefined>,
  signal: AbortSignal,
  longestPauseMs = 100,
): Promise<T> {
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 2, longestPauseMs)) {
    signal.throwIfAborted()
    const found = await attempt()
    signal.throwIfAborted()
    if (found) return found
    await sleep(pauseMs)
  }
}
