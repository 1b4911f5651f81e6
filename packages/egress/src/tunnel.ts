import { once } from 'node:events'
import { type IncomingMessage, request } from 'node:http'
import { isIP, isIPv6, type Socket } from 'node:net'
import { unescape as percentDecode } from 'node:querystring'
import { connect as startTls } from 'node:tls'
import { CodedError, codeOf } from '@workbench/common'
import type { Dial, Resolve } from './dial.ts'
import { hostOf, portOf } from './host-entry.ts'

const ANSWER_TIMEOUT_MS = 10_000

/** A socket to `host`, a name or an address, through the proxy's CONNECT. */
export async function openTunnel(
  proxy: ProxyServer,
  { host, port }: { host: string; port: number },
  network: { resolve: Resolve; dial: Dial },
): Promise<Socket> {
  const authority = `${isIPv6(host) ? `[${host}]` : host}:${port}`
  const socket = await reach(proxy, network).catch(unreachable)
  const status = await askToConnect(socket, authority, proxy.authorization()).catch(unreachable)
  if (status >= 200 && status < 300) return socket

  socket.destroy()
  if (status === 407) {
    throw failure('PROXY_AUTH_FAILED', 'the outbound proxy wants another user and password (407)')
  }
  throw failure('PROXY_REFUSED', `the outbound proxy refused to connect (${status})`)
}

async function reach({ host, port, tls }: ProxyServer, network: { resolve: Resolve; dial: Dial }) {
  const addresses = isIP(host) ? [host] : await network.resolve(host)
  const socket = await network.dial({ host, port, addresses })
  return tls ? startTls({ socket, host, servername: isIP(host) ? undefined : host }) : socket
}

async function askToConnect(socket: Socket, authority: string, authorization?: string) {
  const asked = request({
    method: 'CONNECT',
    path: authority,
    headers: {
      host: authority,
      connection: 'keep-alive',
      ...(authorization && { 'proxy-authorization': authorization }),
    },
    createConnection: () => socket,
  }).end()
  const timeout = setTimeout(() => {
    asked.destroy(failure('ETIMEDOUT', 'no answer'))
  }, ANSWER_TIMEOUT_MS)
  const answer = await once(asked, 'connect').finally(() => clearTimeout(timeout))
  const [response, , early] = answer as [IncomingMessage, Socket, Buffer]
  socket.unshift(early)
  return response.statusCode ?? 0
}

function unreachable(error: unknown): never {
  const cause = codeOf(error) ?? 'UNKNOWN'
  throw failure('PROXY_UNREACHABLE', `the outbound proxy could not be reached (${cause})`)
}

/** Shaped like a socket's error, so that callers report it as they report those. */
const failure = (code: string, message: string) => Object.assign(new Error(message), { code })

export interface ProxyServer {
  host: string
  port: number
  /** The connection to the proxy itself uses TLS. */
  tls: boolean
  /** The `Proxy-Authorization` header. A function, so that logging this object shows no password. */
  authorization(): string | undefined
}

/** Reads `[http[s]://][user:password@]host[:port]`. An error never repeats the text. */
export function parseProxyUrl(text: string): ProxyServer {
  const url = URL.parse(text.includes('://') ? text : `http://${text}`)
  // An unescaped / ? or # in a password would make the user's name the host.
  if (!url || !/^https?:$/.test(url.protocol) || url.pathname + url.search + url.hash !== '/') {
    throw new CodedError(
      'INVALID_URL',
      'Expected an http or https proxy, such as http://user:password@proxy.corp:3128. ' +
        'Percent-encode any / ? or # in the password.',
    )
  }
  const login = Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString('base64')
  return {
    host: hostOf(url),
    port: portOf(url),
    tls: url.protocol === 'https:',
    authorization: () => (url.username || url.password ? `Basic ${login}` : undefined),
  }
}
