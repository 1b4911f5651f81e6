import { LIVE_CLOSE, LIVE_PATH, LIVE_PROTOCOL, type LiveEvent } from '@workbench/browser/live'
import { api, body } from '../api/client.ts'
import { codeOf } from '../api/errors.ts'
import type { Send } from './keys.ts'

const FIRST_RETRY_MS = 250
const LONGEST_RETRY_MS = 5000
// After any other, a new ticket is asked for, and that tells if the session or the view is gone.
const FINAL_CODES: number[] = [
  LIVE_CLOSE.viewEnded,
  LIVE_CLOSE.overLimit,
  LIVE_CLOSE.invalidMessage,
]

export interface Listener {
  onEvent(event: LiveEvent): void
  onFrame(jpeg: Blob): void
  onLost(): void
  onEnded(reason: string): void
}

/** Keeps a socket to one view until it ends or `signal` aborts. Input sent in a gap is dropped. */
export function connect(viewId: string, listener: Listener, signal: AbortSignal): Send {
  let socket: WebSocket | undefined
  let retryMs = FIRST_RETRY_MS

  function retry() {
    listener.onLost()
    setTimeout(() => signal.aborted || attempt(), retryMs)
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS)
  }

  function onMessage({ data }: MessageEvent<string | Blob>) {
    retryMs = FIRST_RETRY_MS
    if (typeof data === 'string') listener.onEvent(JSON.parse(data))
    else listener.onFrame(data)
  }

  function onClose({ code, reason }: CloseEvent) {
    if (FINAL_CODES.includes(code)) listener.onEnded(reason)
    else retry()
  }

  function open({ ticket }: { ticket: string }) {
    if (signal.aborted) return
    socket = new WebSocket(location.origin.replace(/^http/, 'ws') + LIVE_PATH, [
      LIVE_PROTOCOL,
      ticket,
    ])
    socket.addEventListener('message', onMessage, { signal })
    socket.addEventListener('close', onClose, { signal })
  }

  function onRefused(error: Error) {
    if (signal.aborted) return
    if (codeOf(error) === 'UNREACHABLE') retry()
    else listener.onEnded(error.message)
  }

  function attempt() {
    body(api.browser.views[':viewId'].ticket.$post({ param: { viewId } })).then(open, onRefused)
  }

  attempt()
  signal.addEventListener('abort', () => socket?.close())
  return (input) => {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(input))
  }
}
