import { once } from 'node:events'
import {
  Agent,
  type ClientRequest,
  request as httpRequest,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http'
import { isIP, type Socket } from 'node:net'
import { type Duplex, pipeline } from 'node:stream'
import { connect as connectTls, createSecureContext, type SecureContext } from 'node:tls'
import { messageOf } from '@workbench/common'
import { decodeReply, isLoopback, type NodeReply } from '@workbench/egress'
import type { TiedSecret } from '../placeholders.ts'
import { createEchoMask } from './echoes.ts'
import type { Pace } from './pace.ts'
import {
  authorityOf,
  type Destination,
  isSameDestination,
  parseDestination,
  type Route,
  urlOf,
} from './policy.ts'
import { splice } from './sockets.ts'
import { type Header, type RequestHead, substitute } from './substitute.ts'

/** These describe one connection. `Transfer-Encoding` is set again where there is a body. */
const HOP_HEADERS =
  /^(host|connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect)$/i
/** These could send a request on to another site, or get an echo in a form that is not masked. */
const UNSAFE_WITH_SECRETS = /^(accept-encoding|accept-charset|forwarded|x-forwarded-host|x-host)$/i
const COMPRESSED = /\b(br|zstd|compress|dc[bz]|gzip|deflate)\b/i
const MAX_REQUESTS = 128
/** Shorter than the five seconds after which many servers close an idle connection. */
const IDLE_MS = 4000

export interface ForwarderOptions {
  tied: TiedSecret[]
  /** The certificate authorities that may vouch for a host. */
  trusted: string[]
  dial(route: Route, secure: boolean, isWanted: () => boolean): Promise<Socket>
  pace: Pace
  report(destination: Destination, reason: string): void
}

/** Where a request is going. */
export interface Target {
  route: Route
  secure: boolean
  path: string
}

export interface Forwarder {
  forward(target: Target, request: IncomingMessage, response: ServerResponse): void
  /** For a host with no secret, since what follows an upgrade cannot be masked. */
  upgrade(target: Target, request: IncomingMessage, client: Duplex): void
}

/** Reading a bundle blocks for tens of milliseconds, and most sandboxes have the same one. */
let lastTrusted: { ca: string; context: SecureContext } | undefined
function contextTrusting(certificates: string[]): SecureContext {
  const ca = certificates.join('\n')
  if (lastTrusted?.ca !== ca) lastTrusted = { ca, context: createSecureContext({ ca }) }
  return lastTrusted.context
}

/** Sends a sandbox's HTTP requests on, with the secrets that are tied to their hosts. */
export function createForwarder({
  tied,
  trusted,
  dial,
  pace,
  report,
}: ForwarderOptions): Forwarder {
  const echoes = createEchoMask(tied)
  const agents = { plain: createAgent(), secure: createAgent() }
  let underWay = 0

  async function connect({ route, secure }: Target, isWanted: () => boolean): Promise<Duplex> {
    const dialled = await dial(route, secure, isWanted)
    // A host that is trusted with a secret is no stranger's, and so its replies come at full speed.
    const socket = route.secrets.length > 0 ? dialled : pace(dialled)
    if (!secure) return socket
    const { host } = route
    const servername = isIP(host) ? undefined : host
    const secureContext = contextTrusting(trusted)
    const tls = connectTls({ socket, host, servername, secureContext, rejectUnauthorized: true })
    await once(
      tls.on('error', () => {}),
      'secureConnect',
    )
    return tls
  }

  function send(
    target: Target,
    request: IncomingMessage,
    { path, headers }: RequestHead,
  ): ClientRequest {
    const { host, port } = target.route
    const options = {
      agent: target.secure ? agents.secure : agents.plain,
      host,
      port,
      path,
      method: request.method,
      headers: headers.flat(),
      maxHeaderSize: 64 * 1024,
      connect: () => connect(target, () => !request.socket.destroyed),
    }
    return httpRequest(options)
  }

  function withSecrets(
    { route, secure }: Target,
    request: IncomingMessage,
    head: RequestHead,
  ): RequestHead {
    const isRead =
      request.method === 'GET' ||
      request.method === 'HEAD' ||
      /^[^?]*\/git-upload-pack$/.test(head.path)
    const { path, headers, used, misplaced } = substitute(
      head,
      route.secrets.filter((it) => isRead || !it.readOnly),
    )
    if (used.size > 0 && !secure && !isLoopback(urlOf(route))) {
      throw new Error('A secret is not sent over plain http. Use https.')
    }
    for (const { name } of misplaced) {
      report(
        route,
        `${name} was not put in, since it was not in a header or query parameter for credentials.`,
      )
    }
    if (/websocket/i.test(request.headers.upgrade ?? '')) {
      throw new Error('A host with a tied secret cannot be reached by WebSocket.')
    }
    // An echo that came in byte ranges would pass the mask piece by piece.
    const isSafe = ([name, value]: Header) =>
      !UNSAFE_WITH_SECRETS.test(name) && !(/^range$/i.test(name) && /bytes/i.test(value))
    const encoding = /gzip/.test(String(request.headers['accept-encoding'])) ? 'gzip' : 'identity'
    return { path, headers: [...headers.filter(isSafe), ['Accept-Encoding', encoding]] }
  }

  function relay(route: Route, incoming: IncomingMessage, response: ServerResponse) {
    const headers = Object.fromEntries(
      Object.entries(incoming.headers).filter(([name]) => !HOP_HEADERS.test(name)),
    )
    const raw: NodeReply = { status: incoming.statusCode ?? 502, headers, body: incoming }
    if (route.secrets.length === 0) {
      response.writeHead(raw.status, headers).flushHeaders()
      return pipeline(incoming, response, () => {})
    }
    const reply = decodeReply(raw, route.host)
    if (
      COMPRESSED.test(
        `${reply.headers['content-encoding']} ${incoming.headers['transfer-encoding']}`,
      )
    ) {
      throw new Error('Its reply is compressed in a way that cannot be checked for the secret.')
    }
    response.writeHead(reply.status, echoes.headers(reply.headers))
    if (!incoming.headers['content-length']) response.flushHeaders()
    return pipeline(reply.body, echoes.body(), response, () => {})
  }

  return {
    forward(target, request, response) {
      const { route } = target
      // A client can send any number of requests on one connection without waiting.
      if (underWay >= MAX_REQUESTS || request.socket.destroyed) {
        report(route, `The server has ${MAX_REQUESTS} requests under way already.`)
        request.socket.destroy()
        return
      }
      let outgoing: ClientRequest | undefined
      underWay++
      whenOver(request, response, () => {
        underWay--
        if (!response.writableFinished || !request.complete) outgoing?.destroy()
      })

      function fail(status: number, error: unknown) {
        if (response.headersSent || request.socket.destroyed) return void response.destroy()
        const reason = echoes.text(messageOf(error))
        report(route, reason)
        response.writeHead(status, { 'content-type': 'text/plain', connection: 'close' })
        response.end(`workbench did not pass this request to ${authorityOf(route)}. ${reason}\n`)
      }

      try {
        const head = headOf(target, request)
        outgoing = send(
          target,
          request,
          route.secrets.length > 0 ? withSecrets(target, request, head) : head,
        )
      } catch (error) {
        return fail(403, error)
      }
      outgoing.on('error', (error) => fail(502, error))
      outgoing.on('response', (incoming) => {
        try {
          relay(route, incoming, response)
        } catch (error) {
          incoming.destroy()
          fail(502, error)
        }
      })
      request.pipe(outgoing)
    },

    upgrade(target, request, client) {
      const fail = (error: unknown) => {
        report(target.route, messageOf(error))
        client.destroy()
      }
      try {
        const { path, headers } = headOf(target, request)
        headers.push(['Connection', 'Upgrade'], ['Upgrade', String(request.headers.upgrade)])
        const outgoing = send(target, request, { path, headers }).on('error', fail).end()
        outgoing.on('response', ({ statusCode }) => {
          client.end(`HTTP/1.1 ${statusCode} Not upgraded\r\nConnection: close\r\n\r\n`)
          outgoing.destroy()
        })
        outgoing.on('upgrade', ({ rawHeaders }, upstream, early) => {
          const lines = pairsOf(rawHeaders).map(([name, value]) => `${name}: ${value}\r\n`)
          client.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join('')}\r\n`)
          upstream.unshift(early)
          splice(client, upstream)
        })
      } catch (error) {
        fail(error)
      }
    },
  }
}

/** A response that waits behind another on its connection gets no `close` event when that ends. */
function whenOver({ socket }: IncomingMessage, response: ServerResponse, listener: () => void) {
  let isOver = false
  function over() {
    socket.off('close', over)
    if (!isOver) listener()
    isOver = true
  }
  socket.setMaxListeners(0).once('close', over)
  response.once('close', over)
}

/** An agent whose sockets come from each request's `connect`. */
function createAgent(): Agent {
  const agent = new Agent({ keepAlive: true, timeout: IDLE_MS, maxFreeSockets: 16 })
  agent.createConnection = (options, done) => {
    const { connect } = options as unknown as { connect(): Promise<Duplex> }
    const settle = done as (error: unknown, socket?: Duplex) => void
    connect().then((socket) => settle(null, socket), settle)
    return undefined
  }
  return agent
}

const pairsOf = (raw: string[]) =>
  Array.from({ length: raw.length / 2 }, (_, at) => raw.slice(2 * at, 2 * at + 2) as Header)

/** It throws for a request that names another site, which the same address might serve. */
function headOf({ route, path }: Target, request: IncomingMessage): RequestHead {
  const { host = authorityOf(route) } = request.headers
  const named = parseDestination(host, route.port)
  if (!named || !isSameDestination(named, route) || !path.startsWith('/')) {
    throw new Error('The request names another site than the one that it was sent to.')
  }
  const headers = pairsOf(request.rawHeaders).filter(([name]) => !HOP_HEADERS.test(name))
  if (request.headers['transfer-encoding']) headers.push(['Transfer-Encoding', 'chunked'])
  return { path, headers: [['Host', host], ...headers] }
}
