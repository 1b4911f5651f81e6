import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo, Socket } from 'node:net'
import { codeOf, messageOf } from '@workbench/common'
import { invalidSettings } from '../config/fields.ts'

// Longer than a load balancer's usual 60 s, so that it never reuses a socket we are closing.
const KEEP_ALIVE_MS = 65_000
// Node's own five minutes would cut a large upload or push. Headers still get only one minute.
const REQUEST_MS = 60 * 60_000
// Inside the 30 s that Kubernetes allows before it kills.
const DRAIN_MS = 25_000

export async function listen(host: string, port: number) {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: REQUEST_MS })
  await once(server.listen(port, host), 'listening').catch((cause) => {
    const message =
      codeOf(cause) === 'EADDRINUSE'
        ? `PORT: ${port} is in use on ${host}. Stop what is using it, or choose another.`
        : `HOST, PORT: Cannot listen on ${host}:${port}: ${messageOf(cause)}`
    throw invalidSettings(message)
  })
  const sockets = new Set<Socket>()
  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))))

  /** Takes no more connections, and gives the requests in progress time to finish. */
  async function drain(): Promise<void> {
    const closeIdle = setInterval(() => {
      server.closeIdleConnections()
      // Node does not count as idle a socket that a browser opened ahead of need.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy()
    }, 50)
    const closeAll = setTimeout(() => {
      for (const socket of sockets) socket.destroy()
    }, DRAIN_MS)
    await once(server.close(), 'close')
    clearInterval(closeIdle)
    clearTimeout(closeAll)
  }

  return { server, port: (server.address() as AddressInfo).port, drain }
}
