import type { Socket as UdpSocket } from 'node:dgram'
import { Server, type Socket } from 'node:net'
import { isLoopback } from '@workbench/egress'
import { failed } from '../errors.ts'
import { CA_BUNDLE, EXTRA_CAS, GATEWAY_ADDRESS, HOSTNAME } from '../files/system.ts'
import type { TiedSecret } from '../placeholders.ts'
import { BUNDLE_VARIABLES, type Trust } from '../trust.ts'
import type { RunnerOptions, StartOptions } from '../types.ts'
import { createNames } from './dns.ts'
import { createGateway } from './gateway.ts'
import { createPace } from './pace.ts'
import {
  authorityOf,
  createPolicy,
  type Destination,
  NOT_LISTED,
  parseDestination,
} from './policy.ts'
import { portsFor } from './ports.ts'

/** Each counts towards workbench's own limit. Twice as many may lead out, since idle ones are kept. */
const MAX_SOCKETS = 128
const MAX_REPORTS_A_MINUTE = 30
const PROXY = `http://${GATEWAY_ADDRESS}:80`
const PROXY_VARIABLES = {
  HTTP_PROXY: PROXY,
  HTTPS_PROXY: PROXY,
  NO_PROXY: `localhost,127.0.0.1,${HOSTNAME}`,
}

export interface NetworkOptions {
  allowHosts: string[]
  tied: TiedSecret[]
  /** The command's variables, and each argument with the one before it. They may name ports. */
  settings: [name: string, value: string][]
  /** Whether a connection to any IP address arrives here, and not only one to loopback. */
  takesAddresses: boolean
  trust: Trust
  egress: RunnerOptions['egress']
  onRefused: StartOptions['onRefused']
}

/** One sandbox's only way out. */
export interface Network {
  ports: number[]
  proxyVariables: Record<string, string>
  trustVariables: Record<string, string>
  files: Record<string, string>
  /** Takes a socket that was bound inside the sandbox. */
  adopt(socket: Server | UdpSocket): void
  close(): void
}

export async function openNetwork(options: NetworkOptions): Promise<Network> {
  const { tied, trust, egress } = options
  const policy = createPolicy(options.allowHosts, tied, egress)
  const address = policy.entries.find(
    (it) => /^(\[|[\d.]+(:|$))/.test(it) && !isLoopback(new URL(`http://${it}`)),
  )
  if (address && !options.takesAddresses) {
    throw failed(
      `Reaching ${address} by its address needs the ip program. Install iproute2, or list the host by name.`,
    )
  }
  const authority = tied.length > 0 ? (await import('./authority.ts')).createAuthority() : undefined
  const tell = limitReports(options.onRefused)
  const report = (destination: Destination, reason: string) =>
    tell(authorityOf(destination), reason)
  const listeners: (Server | UdpSocket)[] = []
  const inbound = new Set<Socket>()
  const outbound = new Set<Socket>()
  let dialling = 0
  let isClosed = false

  function keep(sockets: Set<Socket>, socket: Socket): Socket {
    sockets.add(socket)
    socket.on('error', () => {}).once('close', () => sockets.delete(socket))
    return isClosed ? socket.destroy() : socket
  }

  const names = createNames((name) => {
    const isAllowed = policy.knowsName(name)
    if (!isAllowed) tell(name, NOT_LISTED)
    return isAllowed
  })
  const gateway = createGateway({
    policy,
    authority,
    tied,
    trusted: trust.all,
    report,
    pace: createPace(),
    async dial(...call) {
      if (outbound.size + dialling >= 2 * MAX_SOCKETS)
        throw new Error('The server has too many connections open.')
      dialling++
      return keep(outbound, await policy.dial(...call).finally(() => dialling--))
    },
  })

  function accept(client: Socket) {
    const local = client.localAddress?.replace(/^::ffff:/, '') ?? ''
    const asked = { host: names.nameAt(local) ?? local, port: client.localPort ?? 0 }
    // A client that has left has no address, and a link-local one has a zone.
    const destination = parseDestination(authorityOf(asked), 0)
    if (!destination || inbound.size >= MAX_SOCKETS) {
      if (destination)
        report(destination, `The server has ${MAX_SOCKETS} connections open already.`)
      client.destroy()
      return
    }
    client.allowHalfOpen = true
    keep(inbound, client.setNoDelay())
    if (local === GATEWAY_ADDRESS) gateway.serveProxy(client)
    else gateway.serve(client, destination)
  }

  const own = authority ? [authority.certificate] : []
  const extra = [...trust.extra, ...own]
  return {
    ports: portsFor(
      [...policy.entries, ...(policy.isOpen ? (egress.allowHosts ?? []) : [])],
      policy.isOpen,
      options.settings,
    ),
    proxyVariables: Object.fromEntries(
      Object.entries(PROXY_VARIABLES).flatMap(([name, value]) => [
        [name, value],
        [name.toLowerCase(), value],
      ]),
    ),
    trustVariables: {
      ...Object.fromEntries(BUNDLE_VARIABLES.map((name) => [name, CA_BUNDLE])),
      ...(extra.length > 0 && { NODE_EXTRA_CA_CERTS: EXTRA_CAS, DENO_CERT: EXTRA_CAS }),
    },
    files: {
      [CA_BUNDLE]: [...trust.all, ...own, ''].join('\n'),
      [EXTRA_CAS]: [...extra, ''].join('\n'),
    },

    adopt(socket) {
      if (isClosed) return void socket.close()
      listeners.push(socket)
      if (socket instanceof Server)
        return void socket.on('error', () => {}).on('connection', accept)
      socket
        .on('error', () => {})
        .on('message', (query, from) => {
          const reply = from.port > 0 && names.answer(query)
          if (reply) socket.send(reply, from.port, from.address)
        })
    },

    close() {
      isClosed = true
      for (const listener of listeners.splice(0)) listener.close()
      for (const socket of [...inbound, ...outbound]) socket.destroy()
    },
  }
}

/** A command can be refused thousands of times a second, so each refusal is told once a minute. */
function limitReports(onRefused: StartOptions['onRefused']) {
  const told = new Set<string>()
  return (target: string, reason: string) => {
    const key = `${target} ${reason}`
    if (told.has(key) || told.size >= MAX_REPORTS_A_MINUTE) return
    if (told.size === 0) setTimeout(() => told.clear(), 60_000).unref()
    told.add(key)
    onRefused?.(target, reason)
  }
}
