import { isIP, type Socket } from 'node:net'
import { codeOf } from '@workbench/common'
import { classifyAddress } from './address-class.ts'
import { type Dial, type Resolve, systemDial, systemResolve } from './dial.ts'
import { createTargetList } from './target-list.ts'
import { openTunnel, type ProxyServer } from './tunnel.ts'

export interface OutboundProxyOptions {
  /** The proxy for https targets. */
  https?: ProxyServer | undefined
  /** The proxy for plain http targets. */
  http?: ProxyServer | undefined
  /** What goes direct besides loopback: hosts, `host:port`, CIDR ranges, or `*`. */
  noProxy?: readonly string[]
  /** The proxy gets host names as they are, so it must resolve and check them itself. */
  trusted?: boolean
  /** Resolves the proxy's own host name. */
  resolve?: Resolve
  dial?: Dial
}

export interface Route {
  host: string
  port: number
  secure: boolean
}

export interface OutboundProxy {
  /** Whether a trusted proxy gets this name, so that there is nothing to look up or check. */
  takesName(route: Route): boolean
  /** For a route that `takesName` accepted. */
  dialByName(route: Route): Promise<Socket>
  /** Connects to one of the checked addresses, direct or through the proxy. */
  dial(route: Route & { addresses: string[] }): Promise<Socket>
}

/** Throws `INVALID_HOST` for a bad entry in `noProxy`. */
export function createOutboundProxy(options: OutboundProxyOptions): OutboundProxy {
  const { noProxy = [], trusted = false, resolve = systemResolve, dial = systemDial } = options
  const isExempt = noProxy.includes('*') ? () => true : createTargetList(['localhost', ...noProxy])
  const serverFor = ({ secure }: Route) => (secure ? options.https : options.http)

  /** `targets` are names or addresses. The proxy may lack a route to some, as to IPv6. */
  async function tunnel(route: Route, targets: string[]): Promise<Socket> {
    const server = serverFor(route)
    const [host, ...others] = targets
    if (!server || !host) throw new Error(`No proxy serves ${route.host}.`)
    try {
      return await openTunnel(server, { host, port: route.port }, { resolve, dial })
    } catch (error) {
      if (codeOf(error) !== 'PROXY_REFUSED' || others.length === 0) throw error
      return tunnel(route, others)
    }
  }

  return {
    takesName: (route) =>
      trusted && serverFor(route) !== undefined && !isIP(route.host) && !isExempt(route),

    dialByName: (route) => tunnel(route, [route.host]),

    dial({ addresses, ...route }) {
      const { host, port } = route
      const direct = addresses.filter(
        (address) => !serverFor(route) || isThisMachine(address) || isExempt({ ...route, address }),
      )
      if (direct.length > 0) return dial({ host, port, addresses: direct })
      const ipv4First = addresses.toSorted((a, b) => isIP(a) - isIP(b))
      return tunnel(route, ipv4First)
    },
  }
}

/** These addresses are dialled directly, since the proxy would take them to mean its own machine. */
const isThisMachine = (address: string) =>
  ['loopback', 'unspecified'].includes(classifyAddress(address))
