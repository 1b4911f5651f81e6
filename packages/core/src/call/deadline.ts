import type { ServerResponse } from 'node:http'
import { CodedError, isCodedError } from '@workbench/common'

/** Progress keeps a call alive for no longer than this. */
const LONGEST_MS = 60 * 60_000

export interface Deadline {
  /** Aborts when the time is up or the caller has left. */
  signal: AbortSignal
  /** Stops the clock while `work` runs: for a stream, or for work with a deadline of its own. */
  offTheClock<T>(work: () => Promise<T>): Promise<T>
}

export interface RenewableDeadline extends Deadline {
  /** Gives the work its whole time again, since it has shown that it is alive. */
  renew(): void
  /** `explain` is called if the time runs out, and its words are added to the error. */
  onTimeout(explain: () => string): void
}

/**
 * Runs `work`, which may end itself with `stop`. Once its signal aborts, the promise rejects, even
 * if `work` ignores the signal.
 */
export function withDeadline<T>(
  { timeoutMs, signal }: { timeoutMs: number; signal?: AbortSignal },
  work: (deadline: RenewableDeadline, stop: (reason?: unknown) => void) => Promise<T>,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const controller = new AbortController()
    let timer: NodeJS.Timeout | undefined
    const startedAt = performance.now()
    let dueAt = startedAt + timeoutMs
    let isLastRenewal = false
    let heldSince = 0
    let holds = 0
    let hasEnded = false
    let explain: (() => string) | undefined

    // Stopping the clock only moves `dueAt`, so that a usual call needs one timer.
    function checkClock() {
      timer = undefined
      if (holds > 0 || hasEnded) return
      const leftMs = dueAt - performance.now()
      if (leftMs >= 1) timer = setTimeout(checkClock, leftMs)
      else stop(timedOut(isLastRenewal ? LONGEST_MS : timeoutMs, explain?.()))
    }
    function end() {
      hasEnded = true
      clearTimeout(timer)
      signal?.removeEventListener('abort', cancel)
    }
    function stop(reason: unknown) {
      if (hasEnded) return
      end()
      const error = isCodedError(reason) ? reason : cancelled()
      reject(error)
      controller.abort(error)
    }
    function cancel() {
      stop(signal?.reason)
    }
    function renew() {
      const now = performance.now()
      const next = Math.min(now + timeoutMs, startedAt + LONGEST_MS)
      if (next <= dueAt + (holds > 0 ? now - heldSince : 0)) return
      isLastRenewal = next === startedAt + LONGEST_MS
      dueAt = next
      heldSince = now
    }
    function onTimeout(given: () => string) {
      explain = given
    }
    async function offTheClock<Result>(aside: () => Promise<Result>) {
      if (holds++ === 0) heldSince = performance.now()
      try {
        return await aside()
      } finally {
        if (--holds === 0) dueAt += performance.now() - heldSince
        if (!timer) checkClock()
      }
    }

    if (signal?.aborted) return cancel()
    signal?.addEventListener('abort', cancel)
    timer = setTimeout(checkClock, timeoutMs)
    work({ signal: controller.signal, offTheClock, renew, onTimeout }, stop)
      .then(resolve, reject)
      .finally(end)
  })
}

const cancelled = () => new CodedError('CANCELLED', 'The caller cancelled the call.')

const timedOut = (ms: number, explanation = '') =>
  new CodedError(
    'TIMEOUT',
    `The tool did not finish in ${ms / 1000} s. If it changes something, check whether it did before calling again.${explanation}`,
  )

/** Calls `stop` if the response is closed before all of it is sent. */
export function whenClientLeaves(outgoing: ServerResponse, stop: (reason?: unknown) => void): void {
  if (outgoing.destroyed) stop()
  // A stream that breaks closes the response with its error, which is then the truer reason.
  outgoing.on('close', () => outgoing.writableFinished || stop(outgoing.errored))
}
