import { type IncomingMessage, type Server, STATUS_CODES } from 'node:http'
import type { Duplex } from 'node:stream'
import { LIVE_PATH, LIVE_PROTOCOL, MAX_MESSAGE_BYTES } from '@workbench/browser/live'
import { messageOf } from '@workbench/common'
import { WebSocketServer } from 'ws'
import { admitReplica, INTERNAL_LIVE_PATH, type ReplicaDeps } from '../replicas/live.ts'
import { type AdmissionDeps, admit } from './admission.ts'
import { type SocketDeps, serveLiveView } from './live-socket.ts'

function refuse(socket: Duplex, status: number) {
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nconnection: close\r\ncontent-length: 0`
  socket.end(`${head}\r\n\r\n`, () => socket.destroy())
}

/**
 * Node sends every request that offers an upgrade here, and Java's client offers HTTP/2 with
 * each call. The request goes back to the server as if it had offered none.
 */
function serveWithoutUpgrade(
  server: Server,
  request: IncomingMessage,
  socket: Duplex,
  body: Buffer,
) {
  const { method, url, httpVersion, headersDistinct } = request
  const headers = Object.entries(headersDistinct)
    .filter(([name]) => name !== 'upgrade')
    .flatMap(([name, values = []]) => values.map((value) => `${name}: ${value}`))
  const head = [`${method} ${url} HTTP/${httpVersion}`, ...headers, '', ''].join('\r\n')
  socket.unshift(Buffer.concat([Buffer.from(head, 'latin1'), body]))
  server.emit('connection', socket)
}

/** Handles the HTTP server's `upgrade` event. */
export function liveViewUpgrades(deps: AdmissionDeps & ReplicaDeps & SocketDeps) {
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_MESSAGE_BYTES,
    handleProtocols: () => LIVE_PROTOCOL,
  })

  async function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer) {
    const admitted = await (request.url === LIVE_PATH ? admit : admitReplica)(deps, request)
    if ('status' in admitted) return refuse(socket, admitted.status)
    if (deps.stopping.aborted) return refuse(socket, 503)
    sockets.handleUpgrade(request, socket, head, (ws) => serveLiveView(deps, ws, admitted))
  }

  return function (this: Server, request: IncomingMessage, socket: Duplex, head: Buffer) {
    const isLive = request.url === LIVE_PATH || request.url === INTERNAL_LIVE_PATH
    if (!isLive) return serveWithoutUpgrade(this, request, socket, head)
    socket.on('error', () => socket.destroy())
    upgrade(request, socket, head).catch((error) => {
      deps.log.error({ reason: messageOf(error) }, 'A live view could not be opened')
      refuse(socket, 500)
    })
  }
}
