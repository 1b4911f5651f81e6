import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import { isIP, Socket } from 'node:net'
import type { Duplex } from 'node:stream'
import { type SecureContext, TLSSocket } from 'node:tls'
import { messageOf } from '@workbench/common'
import type { Authority } from './authority.ts'
import { createForwarder, type ForwarderOptions, type Target } from './forward.ts'
import {
  type Destination,
  NOT_LISTED,
  type Policy,
  parseDestination,
  type Route,
  spellingsOf,
} from './policy.ts'
import { SERVICE_PORTS, WEB_PORTS } from './ports.ts'
import { protocolOf, serverNameOf, splice } from './sockets.ts'

const MAX_CERTIFICATES = 64
const NO_HANDSHAKE =
  "The server broke off the TLS handshake. With a tied secret it must speak HTTP/1.1, and trust the sandbox's certificates."

export interface GatewayOptions extends ForwarderOptions {
  policy: Policy
  /** Absent if no secret is tied. */
  authority: Authority | undefined
}

/** Takes a sandbox's connections to where its policy lets them go. */
export interface Gateway {
  /** For a program that believes it has reached the destination itself. */
  serve(client: Duplex, destination: Destination): void
  /** For a program that speaks to an HTTP proxy. */
  serveProxy(client: Duplex): void
}

export function createGateway(options: GatewayOptions): Gateway {
  const { policy, authority, dial, pace, report } = options
  const { forward, upgrade } = createForwarder(options)
  const routes = new WeakMap<Duplex, Route>()
  const contexts = new Map<string, SecureContext>()

  const targetOf = ({ socket, url = '' }: IncomingMessage): Target => ({
    route: routes.get(socket) as Route,
    secure: socket instanceof TLSSocket,
    path: url,
  })
  const pass = (request: IncomingMessage, response: ServerResponse) =>
    forward(targetOf(request), request, response)
  const withSecrets = createServer(pass).on(
    'clientError',
    (error: NodeJS.ErrnoException, client) => {
      const route = routes.get(client)
      if (route && error.code?.startsWith('HPE_'))
        report(route, 'A host with a tied secret is reached only by HTTP.')
      client.destroy()
    },
  )
  const withoutSecrets = createServer(pass).on('upgrade', (request, client, early) => {
    client.unshift(early)
    upgrade(targetOf(request), request, client)
  })

  const proxy = createServer((request, response) => {
    const [, scheme = '', authority = '', rest = ''] =
      /^(https?):\/\/([^/?]*)\/?(.*)/.exec(request.url ?? '') ?? []
    const secure = scheme === 'https'
    const route = routeOrReport(parseDestination(authority, secure ? 443 : 80))
    if (route) forward({ route, secure, path: `/${rest}` }, request, response)
    else response.writeHead(403).end(`workbench did not pass this request on. ${NOT_LISTED}\n`)
  }).on('connect', (request, client: Duplex, early) => {
    const route = routeOrReport(parseDestination(request.url ?? '', 443))
    if (!route) return void client.resume().end('HTTP/1.1 403 Not an allowed host\r\n\r\n')
    client.write('HTTP/1.1 200 OK\r\n\r\n')
    client.unshift(early)
    follow(client, route)
  })

  function routeOrReport(destination: Destination | undefined): Route | undefined {
    const route = destination && policy.routeTo(destination)
    if (destination && !route) report(destination, NOT_LISTED)
    return route
  }

  function handTo(server: Server, client: Duplex, route: Route) {
    routes.set(client, route)
    server.emit('connection', client)
    client.resume()
  }

  function decrypt(client: Duplex, route: Route, issuer: Authority): TLSSocket {
    if (contexts.size >= MAX_CERTIFICATES) contexts.clear()
    const secureContext = contexts.get(route.host) ?? issuer.contextFor(spellingsOf(route.host))
    contexts.set(route.host, secureContext)
    const tls = new TLSSocket(client as Socket, {
      isServer: true,
      secureContext,
      ALPNProtocols: ['http/1.1'],
    })
    tls.disableRenegotiation()
    const brokenOff = () => report(route, NO_HANDSHAKE)
    return tls.once('close', brokenOff).once('secure', () => tls.off('close', brokenOff))
  }

  async function connect(client: Duplex, route: Route) {
    const hasSecrets = authority && route.secrets.length > 0 && !SERVICE_PORTS.includes(route.port)
    // A content network serves a stranger's site from the same address, if the request names it.
    const mayBeShared =
      !policy.isOpen &&
      WEB_PORTS.includes(route.port) &&
      !isIP(route.host) &&
      route.host !== 'localhost'
    if (hasSecrets || mayBeShared) {
      const protocol = await protocolOf(client)
      if (!protocol) return void client.destroy()
      if (protocol === 'plain')
        return handTo(hasSecrets ? withSecrets : withoutSecrets, pace(client), route)
      if (hasSecrets) return handTo(withSecrets, decrypt(pace(client), route, authority), route)
      const named = parseDestination((await serverNameOf(client)) ?? route.host, route.port)
      if (named?.host !== route.host) throw new Error('The TLS handshake names another site.')
    }
    splice(client, await dial(route, route.port !== 80, () => !client.destroyed))
  }

  function follow(client: Duplex, route: Route) {
    connect(client, route).catch((error) => {
      if (!client.destroyed) report(route, messageOf(error))
      reset(client)
    })
  }

  return {
    serve(client, destination) {
      const route = routeOrReport(destination)
      if (route) follow(client, route)
      else reset(client)
    },
    serveProxy: (client) => proxy.emit('connection', pace(client)),
  }
}

/** The connection was accepted already, and a plain close would read as an empty answer. */
const reset = (client: Duplex) =>
  client instanceof Socket && !client.destroyed ? client.resetAndDestroy() : client.destroy()
