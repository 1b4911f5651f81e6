import { setMaxListeners } from 'node:events'
import { Readable } from 'node:stream'
import type { Dispatcher } from 'undici'
import { networkFailure, responseAbandoned } from './failures.ts'
import type { Reply } from './reply.ts'
import type { EgressInit } from './request.ts'

const BUFFER_BYTES = 64 * 1024
const UNREAD_TIMEOUT_MS = 60_000

/** Sends one request, and resolves when the head of its response is in. */
export function exchange(
  dispatcher: Dispatcher,
  request: Dispatcher.DispatchOptions,
  host: string,
  { signal, raw, pace }: EgressInit,
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted()
    let controller: Dispatcher.DispatchController | undefined
    let wire: Readable | undefined
    let watchdog: NodeJS.Timeout | undefined
    let progressed = false
    let finished = false
    let isPaced = false

    function finish() {
      finished = true
      clearInterval(watchdog)
      signal?.removeEventListener('abort', onAbort)
    }

    function fail(error: Error) {
      if (finished) return
      finish()
      reject(error)
      wire?.destroy(error)
      controller?.abort(error)
    }

    function onAbort() {
      fail(signal?.reason)
    }

    // undici's time-outs stop while a body waits for its reader, who may never come.
    function closeIfAbandoned() {
      const neverRead = wire?.readableFlowing === null
      const stalled = controller?.paused && !progressed && !isPaced
      progressed = false
      if (neverRead || (stalled && !raw)) fail(responseAbandoned(host))
    }

    function paced(bytes: number) {
      const turn = pace?.(bytes)
      if (!turn) return undefined
      isPaced = true
      return turn.finally(() => {
        isPaced = false
        progressed = true
      })
    }

    if (signal) {
      // One call's signal may serve many requests at once, which Node would report as a leak.
      setMaxListeners(0, signal)
      signal.addEventListener('abort', onAbort)
    }

    dispatcher.dispatch(request, {
      onRequestStart(started) {
        controller = started
        if (finished) started.abort(new Error('Aborted while connecting'))
      },

      onResponseStart(flow, status, headers, statusText = '') {
        if (status < 200) return
        wire = new Readable({
          highWaterMark: BUFFER_BYTES,
          // Once this response is in, the socket may be serving another.
          read: () => finished || flow.resume(),
          destroy(error, done) {
            if (!finished) fail(error ?? new Error('The body was cancelled'))
            done(error)
          },
        })
        // A reader finds the error on the stream. With no reader, it must not end the process.
        wire.on('error', () => {})
        watchdog = setInterval(closeIfAbandoned, UNREAD_TIMEOUT_MS).unref()
        resolve({ status, statusText, headers, wire, pace: paced })
      },

      onResponseData(flow, chunk) {
        progressed = true
        if (!wire?.push(chunk)) flow.pause()
      },

      onResponseEnd() {
        finish()
        wire?.push(null)
      },

      onResponseError(_flow, error) {
        controller = undefined
        fail(networkFailure(host, error))
      },
    })
  })
}
