import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import type { IncomingMessage } from 'node:http'
import type { Browsers, LiveView, Viewer } from '@workbench/browser'
import { LIVE_PROTOCOL } from '@workbench/browser/live'
import { messageOf } from '@workbench/common'
import { WebSocket } from 'ws'
import { type Admitted, GOING_AWAY } from '../browser/live-socket.ts'
import type { Settings } from '../config/settings.ts'
import type { Holder } from './lease-records.ts'
import { createLiveCipher } from './live-cipher.ts'
import { unreachable } from './post.ts'
import type { Replicas } from './replicas.ts'

export const INTERNAL_LIVE_PATH = '/internal/live'
const PASS_HEADER = 'x-workbench-replica'
const HANDSHAKE_MS = 3000
const PING_EVERY_MS = 5000
/** Messages are JPEG frames or JSON events. Only a frame begins with this byte. */
const JPEG_START = 0xff
const FIRST_LIVE_CLOSE = 4000

interface Pass {
  userId: string
  viewId: string
  /** The socket's own key, in base64. */
  key: string
}

export interface ReplicaDeps {
  settings: Pick<Settings, 'INTERNAL_URL'>
  browser: { replicas: Replicas; local: Browsers }
}

/** Admits the replica that the portal is connected to. That one checks the portal's session. */
export async function admitReplica(
  { settings, browser: { replicas, local } }: ReplicaDeps,
  { headers }: IncomingMessage,
): Promise<Admitted | { status: 401 | 421 }> {
  if (!settings.INTERNAL_URL) return { status: 401 }
  const pass = await replicas.open<Pass>(String(headers[PASS_HEADER])).catch(() => undefined)
  if (!pass) return { status: 401 }
  const { userId, viewId, key } = pass
  if (!replicas.holds(userId)) return { status: 421 }
  return {
    userId,
    watch: (viewer) => replicas.asHolder(userId, () => local.of(userId).watch(viewId, viewer)),
    stillSignedIn: async () => true,
    cipher: createLiveCipher(Buffer.from(key, 'base64'), 'owner'),
  }
}

/** A frozen or cut-off replica does not close its socket, so an unanswered ping does. */
function closeWhenSilent(ws: WebSocket) {
  let answered = true
  const pings = setInterval(() => {
    if (!answered && !ws.isPaused) return ws.terminate()
    answered = false
    ws.ping()
  }, PING_EVERY_MS)
  ws.on('pong', () => {
    answered = true
  })
  ws.on('close', () => clearInterval(pings))
}

/** Relays the view of a browser that runs on `holder`. */
export async function watchOnReplica(
  replicas: Replicas,
  holder: Required<Holder>,
  view: Omit<Pass, 'key'>,
  viewer: Viewer,
): Promise<LiveView> {
  const key = randomBytes(32)
  const cipher = createLiveCipher(key, 'relay')
  const pass: Pass = { ...view, key: key.toString('base64') }
  const ws = new WebSocket(new URL(INTERNAL_LIVE_PATH, holder.url), LIVE_PROTOCOL, {
    headers: { [PASS_HEADER]: await replicas.seal(holder.id, pass) },
    handshakeTimeout: HANDSHAKE_MS,
  })
  ws.on('error', () => ws.terminate())
  ws.on('message', (sealed: Buffer) => relay(sealed).catch(() => ws.terminate()))
  async function relay(sealed: Buffer) {
    const data = cipher.decrypt(sealed)
    if (data[0] !== JPEG_START) return viewer.event(JSON.parse(data.toString()))
    // So that a slow viewer holds the owner's frames back, and does not fill this memory.
    ws.pause()
    await viewer.frame(data)
    ws.resume()
  }
  await once(ws, 'open').catch((error) => {
    throw unreachable(holder.url, messageOf(error))
  })

  function onClose(code: number, reason: Buffer) {
    if (code >= FIRST_LIVE_CLOSE) viewer.end(code, reason.toString())
    else viewer.end(GOING_AWAY, 'The replica that runs the browser has stopped.')
  }
  ws.on('close', onClose)
  closeWhenSilent(ws)
  return {
    input: (input) => ws.send(cipher.encrypt(JSON.stringify(input))),
    close: () => ws.off('close', onClose).close(),
  }
}
