import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { createServer, Server } from 'node:net'
import { startService } from '@workbench/fixtures/http'
import { vi } from 'vitest'
import { findChromium } from '../src/index.ts'

export const executablePath = findChromium({
  path: process.env.CHROMIUM_PATH,
  searchPath: process.env.PATH,
})

const OK = 'HTTP/1.1 200 OK\r\ncontent-length: 2\r\nconnection: close\r\n\r\nok'

/** Counts TCP connections and UDP packets on one loopback port. */
export async function startListener(host = '127.0.0.1', port = 0) {
  const arrivals = []
  const sockets = new Set()
  const tcp = createServer((socket) => {
    arrivals.push('tcp')
    sockets.add(socket)
    socket.on('error', () => {}).once('data', () => socket.end(OK))
  })
  await once(tcp.listen(port, host), 'listening')
  const udp = createSocket('udp4').on('message', () => arrivals.push('udp'))
  try {
    await once(udp.bind(tcp.address().port, host), 'listening')
  } catch (error) {
    // The port was free for TCP, which says nothing about UDP.
    tcp.close()
    udp.close()
    if (port === 0) return startListener(host)
    throw error
  }
  return {
    port: tcp.address().port,
    arrivals,
    close() {
      for (const socket of sockets) socket.destroy()
      tcp.close()
      udp.close()
    },
  }
}

/** An empty page, with `/redirect?to=`, `/script?code=` and `/download`. */
export function startSite(host = '127.0.0.1') {
  return startService((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://site')
    const send = (headers, body) => response.writeHead(200, headers).end(body)
    if (pathname === '/redirect') {
      return response.writeHead(302, { location: searchParams.get('to') }).end()
    }
    if (pathname === '/script') {
      return send({ 'content-type': 'text/javascript' }, searchParams.get('code'))
    }
    if (pathname === '/download') return send({ 'content-disposition': 'attachment' }, 'file')
    return send({ 'content-type': 'text/html', connection: 'close' }, '<title>Site</title><body>')
  }, host)
}

/** What `work` gives, and the servers that it opened. */
export async function withServers(work) {
  const listen = vi.spyOn(Server.prototype, 'listen')
  try {
    return [await work(), [...listen.mock.contexts]]
  } finally {
    listen.mockRestore()
  }
}
