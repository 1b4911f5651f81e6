/** A wait that never ends must not keep a run open. No one-time code takes longer to come. */
const LONGEST_PAUSE_MS = 6 * 60_000

/** The time that a step or a run has. */
export interface TimeLimit {
  deadline(): number
  /** Stops the clock while `work` runs. */
  offTheClock<T>(work: () => Promise<T>): Promise<T>
  cancel(): void
}

export function startTimeLimit(ms: number, expire: () => void): TimeLimit {
  let deadline = 0
  let timer: NodeJS.Timeout | undefined
  let isCancelled = false

  function allow(leftMs: number) {
    clearTimeout(timer)
    deadline = Date.now() + leftMs
    if (!isCancelled) timer = setTimeout(expire, leftMs)
  }
  allow(ms)

  return {
    deadline: () => deadline,
    offTheClock(work) {
      const leftMs = Math.max(0, deadline - Date.now())
      allow(leftMs + LONGEST_PAUSE_MS)
      return work().finally(() => allow(leftMs))
    },
    cancel() {
      isCancelled = true
      clearTimeout(timer)
    },
  }
}
