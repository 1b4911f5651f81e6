import { once } from 'node:events'
import { type AddressInfo, createServer, type Socket } from 'node:net'
import { type Endpoint, isAmong } from './addresses.ts'
import { CONNECTED_REPLY, GREETING_REPLY, parseHandshake, REFUSED_REPLY } from './socks.ts'

export const PROXY_HOST = '127.0.0.1'
export const MAX_CONNECTIONS = 512
const HANDSHAKE_TIMEOUT_MS = 10_000

export interface SocksProxy {
  port: number
  close(): void
}

export interface ProxyOptions {
  /** Opens the connection, or rejects to refuse it. */
  connect(endpoint: Endpoint): Promise<Socket>
  /** Called if the listener fails, or closes without `close()`. */
  onDeath(): void
}

const portsInUse = new Set<number>()

/**
 * Whether a socket would reach any browser's proxy in this process, as one to 0.0.0.0 does. On
 * another address of this machine, the same port may be a site's.
 */
export function isProxy({ address, port }: { address: string; port: number }): boolean {
  return portsInUse.has(port) && isAmong(address, [PROXY_HOST, '0.0.0.0', '::'])
}

/** A SOCKS5 proxy on loopback that leaves every decision to `connect`. */
export async function startProxy({ connect, onDeath }: ProxyOptions): Promise<SocksProxy> {
  const clients = new Set<Socket>()
  const server = createServer({ noDelay: true }, (client) => {
    clients.add(client)
    client.on('close', () => clients.delete(client))
    client.on('error', () => client.destroy())
    serve(client, connect).catch(() => client.end(REFUSED_REPLY, () => client.destroy()))
  })
  server.maxConnections = MAX_CONNECTIONS
  await once(server.listen(0, PROXY_HOST), 'listening')
  const { port } = server.address() as AddressInfo
  portsInUse.add(port)

  let open = true
  const die = () => open && onDeath()
  server.on('error', die).on('close', die)

  return {
    port,
    close() {
      if (!open) return
      open = false
      server.close()
      for (const client of clients) client.destroy()
      portsInUse.delete(port)
    },
  }
}

async function serve(client: Socket, connect: ProxyOptions['connect']): Promise<void> {
  const upstream = await connect(await readHandshake(client))
  if (client.destroyed) {
    upstream.destroy()
    return
  }
  client.on('close', () => upstream.destroy())
  // A reset must not reach the page as a clean end, or a cut-off body would look whole.
  upstream.on('error', () => client.resetAndDestroy())
  client.write(CONNECTED_REPLY)
  client.pipe(upstream).pipe(client)
}

function readHandshake(client: Socket): Promise<Endpoint> {
  return new Promise((resolve, reject) => {
    const timeout = setTimeout(() => client.destroy(), HANDSHAKE_TIMEOUT_MS)
    let received = Buffer.alloc(0)
    let greeted = false

    function onData(chunk: Buffer): void {
      received = Buffer.concat([received, chunk])
      const handshake = parseHandshake(received)
      if (handshake.stage === 'invalid') client.destroy()
      if (handshake.stage === 'invalid' || handshake.stage === 'awaiting-greeting') return
      if (!greeted) client.write(GREETING_REPLY)
      greeted = true
      if (handshake.stage !== 'complete') return

      clearTimeout(timeout)
      client.off('data', onData).pause().unshift(handshake.rest)
      resolve(handshake.endpoint)
    }

    client.on('data', onData).once('close', () => {
      clearTimeout(timeout)
      reject(new Error('The client left during the handshake.'))
    })
  })
}
