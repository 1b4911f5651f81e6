import type { ChangeAlerts } from '@workbench/store'

// Without alerts, and after one, since a source may answer from a cache this old.
const SOON_MS = 500
const IN_CASE_MS = 5000

interface Wait {
  userId: string
  timeoutMs: number
  alerts?: ChangeAlerts
  /** Each ends the wait early. */
  signals: (AbortSignal | undefined)[]
}

/** Looks after each alert, and now and then in case one is lost. Nothing when the wait is over. */
export async function waitFor<T>(
  { userId, timeoutMs, alerts, signals }: Wait,
  look: () => Promise<T | undefined>,
): Promise<T | undefined> {
  const end = performance.now() + timeoutMs
  let alertCount = 0
  let wake = () => {}
  function alert() {
    alertCount++
    wake()
  }
  const sleep = (ms: number) =>
    new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, ms)
      wake = () => {
        clearTimeout(timer)
        resolve()
      }
    })

  const unsubscribe = alerts?.subscribe(userId, alert)
  // Not AbortSignal.any, which would leave something behind on a signal that outlives the wait.
  for (const signal of signals) signal?.addEventListener('abort', alert)
  try {
    let heeded: number | undefined
    while (!signals.some((signal) => signal?.aborted)) {
      const isQuiet = alerts && heeded === alertCount
      heeded = alertCount
      const found = await look()
      const leftMs = end - performance.now()
      if (found !== undefined || leftMs <= 0) return found
      if (heeded === alertCount) await sleep(Math.min(leftMs, isQuiet ? IN_CASE_MS : SOON_MS))
    }
    return undefined
  } finally {
    unsubscribe?.()
    for (const signal of signals) signal?.removeEventListener('abort', alert)
  }
}
