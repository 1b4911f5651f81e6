import { LiveInputSchema, type LiveView, type Viewer } from '@workbench/browser'
import { LIVE_CLOSE, type LiveInput } from '@workbench/browser/live'
import { isCodedError, type Logger, messageOf } from '@workbench/common'
import type { WebSocket } from 'ws'
import { parseJson } from '../http/body.ts'
import type { LiveCipher } from '../replicas/live-cipher.ts'

const SESSION_CHECK_MS = 500
const PING_EVERY_MS = 30_000
const CLOSE_GRACE_MS = 1000
/** Past this, the reader has stopped reading, and a page's dialogs could fill the memory. */
const MAX_BUFFERED_BYTES = 4 * 1024 * 1024
export const GOING_AWAY = 1001

/** A socket whose credentials have been checked. */
export interface Admitted {
  userId: string
  watch(viewer: Viewer): Promise<LiveView>
  stillSignedIn(): Promise<boolean>
  /** For a socket to another replica. */
  cipher?: LiveCipher
}

function parseInput(data: Buffer, { cipher }: Admitted): LiveInput | undefined {
  try {
    return LiveInputSchema.parse(parseJson((cipher?.decrypt(data) ?? data).toString()))
  } catch {
    return undefined
  }
}

export interface SocketDeps {
  stopping: AbortSignal
  log: Logger
}

/** Carries one live view over an admitted socket, for as long as its portal session lasts. */
export function serveLiveView(deps: SocketDeps, ws: WebSocket, admitted: Admitted) {
  const { stopping, log } = deps
  const { userId, cipher } = admitted
  const encode = (message: string | Uint8Array) => cipher?.encrypt(message) ?? message
  let view: LiveView | undefined
  let answeredPing = true

  function end(code: number, reason: string) {
    view?.close()
    ws.close(code, reason)
    setTimeout(() => ws.terminate(), CLOSE_GRACE_MS).unref()
  }

  const viewer: Viewer = {
    event(event) {
      if (ws.bufferedAmount < MAX_BUFFERED_BYTES) ws.send(encode(JSON.stringify(event)))
    },
    frame: (jpeg) => new Promise((sent) => ws.send(encode(jpeg), () => sent())),
    end,
  }

  async function checkSession() {
    const signedIn = await admitted.stillSignedIn().catch(() => false)
    if (!signedIn) end(LIVE_CLOSE.signedOut, 'The portal session has ended.')
  }
  function ping() {
    if (!answeredPing) return ws.terminate()
    answeredPing = false
    ws.ping()
  }
  const onStopping = () => end(GOING_AWAY, 'The server is stopping.')

  const timers = [setInterval(checkSession, SESSION_CHECK_MS), setInterval(ping, PING_EVERY_MS)]
  stopping.addEventListener('abort', onStopping)
  ws.on('pong', () => {
    answeredPing = true
  })
  // The socket closes by itself after an error, such as a message over the limit.
  ws.on('error', () => view?.close())
  ws.on('close', () => {
    view?.close()
    timers.forEach(clearInterval)
    stopping.removeEventListener('abort', onStopping)
  })
  ws.on('message', (data: Buffer) => {
    const input = parseInput(data, admitted)
    if (input) view?.input(input)
    else end(LIVE_CLOSE.invalidMessage, 'That message is not a valid input.')
  })

  async function start() {
    view = await admitted.watch(viewer)
    if (ws.readyState !== ws.OPEN) view.close()
  }
  start().catch((error) => {
    if (isCodedError(error)) viewer.event({ type: 'notice', message: error.message })
    else log.error({ userId, reason: messageOf(error) }, 'A live view could not be opened')
    end(LIVE_CLOSE.viewEnded, 'The view could not be opened.')
  })
}
