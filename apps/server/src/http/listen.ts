import { once } from 'node:events'
import { createServer, type RequestListener, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { codeOf, type Logger, messageOf } from '@workbench/common'
import { invalidSettings } from '../config/fields.ts'
import { type ClientLimits, watchClients } from './slow-clients.ts'

// Longer than a load balancer's usual 60 s, so that it never reuses a socket we are closing.
const KEEP_ALIVE_MS = 65_000
// Node's own five minutes would cut a large upload or push. A stalled one is cut much sooner.
const REQUEST_MS = 60 * 60_000
const HEADERS_MS = 10_000
// Inside the 30 s that Kubernetes allows before it kills.
const DRAIN_MS = 25_000

export interface Listening {
  server: Server
  port: number
  /** Sets what answers the requests. */
  serve(listener: RequestListener): void
  /** Takes no more connections, and gives the requests in progress time to finish. */
  drain(): Promise<void>
}

export async function listen(
  host: string,
  port: number,
  log: Logger,
  limits?: ClientLimits,
): Promise<Listening> {
  const server = createServer({
    keepAliveTimeout: KEEP_ALIVE_MS,
    requestTimeout: REQUEST_MS,
    headersTimeout: HEADERS_MS,
    connectionsCheckingInterval: 1000,
  })
  await once(server.listen(port, host), 'listening').catch((cause) => {
    const message =
      codeOf(cause) === 'EADDRINUSE'
        ? `PORT: ${port} is in use on ${host}. Stop what is using it, or choose another.`
        : `HOST, PORT: Cannot listen on ${host}:${port}: ${messageOf(cause)}`
    throw invalidSettings(message)
  })
  const clients = watchClients(log, limits)
  server.on('connection', clients.add)

  function serve(listener: RequestListener) {
    server.on('request', (request, reply) => {
      if (clients.admit(request, reply)) listener(request, reply)
    })
  }

  async function drain(): Promise<void> {
    const closeIdle = setInterval(() => {
      server.closeIdleConnections()
      // Node does not count as idle a socket that a browser opened ahead of need.
      for (const socket of clients.sockets()) if (socket.bytesRead === 0) socket.destroy()
    }, 50)
    const closeAll = setTimeout(() => {
      for (const socket of clients.sockets()) socket.destroy()
    }, DRAIN_MS)
    await once(server.close(), 'close')
    clearInterval(closeIdle)
    clearTimeout(closeAll)
    clients.stop()
  }

  return { server, port: (server.address() as AddressInfo).port, serve, drain }
}
