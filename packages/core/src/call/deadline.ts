import type { ServerResponse } from 'node:http'
import { CodedError, isCodedError } from '@workbench/common'

export interface Deadline {
  /** Aborts when the time is up or the caller has left. */
  signal: AbortSignal
  /** Stops the clock while `work` runs: for a stream, or for work with a deadline of its own. */
  offTheClock<T>(work: () => Promise<T>): Promise<T>
}

/**
 * Runs `work`, which may end itself with `stop`. Once its signal aborts, the promise rejects, even
 * if `work` ignores the signal.
 */
export function withDeadline<T>(
  { timeoutMs, signal }: { timeoutMs: number; signal?: AbortSignal },
  work: (deadline: Deadline, stop: (reason: CodedError) => void) => Promise<T>,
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
      const reason: unknown = signal?.reason
      stop(
        isCodedError(reason)
          ? reason
          : new CodedError('CANCELLED', 'The caller cancelled the call.'),
      )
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
    work({ signal: controller.signal, offTheClock }, stop).then(resolve, reject).finally(end)
  })
}

/** Aborts if the response is closed before all of it is sent. */
export function abortWhenClientLeaves(outgoing: ServerResponse): AbortController {
  const controller = new AbortController()
  if (outgoing.destroyed) controller.abort()
  // A stream that breaks closes the response with its error, which is then the truer reason.
  outgoing.on('close', () => outgoing.writableFinished || controller.abort(outgoing.errored))
  return controller
}
