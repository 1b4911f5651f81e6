import { CodedError } from '@workbench/common'

export interface Deadline {
  /** Aborts when the time is up or the caller has left. */
  signal: AbortSignal
  /** Stops the clock while `work` runs, for work with a deadline of its own, such as a reconnect. */
  offTheClock<T>(work: () => Promise<T>): Promise<T>
}

/** Runs `work`. Once its signal aborts, the promise rejects, whether or not `work` heeds that. */
export function withDeadline<T>(
  { timeoutMs, signal }: { timeoutMs: number; signal?: AbortSignal },
  work: (deadline: Deadline) => Promise<T>,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const controller = new AbortController()
    let timer: NodeJS.Timeout | undefined
    let leftMs = timeoutMs
    let since = 0
    let holds = 0

    function startClock() {
      since = performance.now()
      timer = setTimeout(timeOut, leftMs)
    }
    function hold() {
      if (holds++ > 0) return
      clearTimeout(timer)
      leftMs = Math.max(0, leftMs - (performance.now() - since))
    }
    function end() {
      hold()
      signal?.removeEventListener('abort', cancel)
    }
    function stop(reason: CodedError) {
      end()
      reject(reason)
      controller.abort(reason)
    }
    function timeOut() {
      const message = `The tool did not finish in ${timeoutMs / 1000} s. If it changes something, check whether it did before calling again.`
      stop(new CodedError('TIMEOUT', message))
    }
    function cancel() {
      stop(new CodedError('CANCELLED', 'The caller cancelled the call.'))
    }
    async function offTheClock<Result>(aside: () => Promise<Result>) {
      hold()
      try {
        return await aside()
      } finally {
        if (--holds === 0) startClock()
      }
    }

    if (signal?.aborted) return cancel()
    signal?.addEventListener('abort', cancel)
    startClock()
    work({ signal: controller.signal, offTheClock }).then(resolve, reject).finally(end)
  })
}
