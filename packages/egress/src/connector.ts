import { isIP, type Socket } from 'node:net'
import { CodedError } from '@workbench/common'
import { buildConnector } from 'undici'
import type { AddressRule } from './address-rule.ts'
import { CONNECT_TIMEOUT_MS, type Dial, type Resolve, systemDial, systemResolve } from './dial.ts'
import { portOf } from './host-entry.ts'
import type { OutboundProxy, Route } from './outbound-proxy.ts'

/** Looks a host up once, and gives the answers that `rule` admits. It rejects if there are none. */
export async function admittedAddresses(
  rule: AddressRule,
  resolve: Resolve,
  { host, port }: Route,
): Promise<string[]> {
  const found = isIP(host) ? [host] : await resolve(host)
  const verdicts = found.map((address) => rule({ host, port, address }))
  const addresses = found.filter((_, index) => verdicts[index]?.allowed)
  if (addresses.length > 0) return addresses

  const refusal = verdicts.find((verdict) => !verdict.allowed)
  if (!refusal) throw Object.assign(new Error('the name has no address'), { code: 'ENOTFOUND' })
  throw new CodedError('HOST_NOT_ALLOWED', refusal.message, {
    details: { host, port, reason: refusal.reason, setting: 'EGRESS_ALLOW_HOSTS' },
  })
}

export interface DialOptions {
  resolve?: Resolve | undefined
  dial?: Dial | undefined
  proxy?: OutboundProxy | undefined
}

/** Dials only the addresses that were checked, so a name cannot be rebound after its check. */
export async function dialChecked(
  rule: AddressRule,
  route: Route,
  options: DialOptions = {},
): Promise<Socket> {
  const { resolve = systemResolve, dial = systemDial, proxy } = options
  if (proxy?.takesName(route)) return proxy.dialByName(route)
  const addresses = await admittedAddresses(rule, resolve, route)
  return (
    proxy?.dial({ ...route, addresses }) ?? dial({ host: route.host, port: route.port, addresses })
  )
}

export function createConnector(rule: AddressRule, means: DialOptions): buildConnector.connector {
  const startTls = buildConnector({ timeout: CONNECT_TIMEOUT_MS })

  return (options, callback) => {
    const secure = options.protocol === 'https:'
    dialChecked(rule, { host: options.hostname, port: portOf(options), secure }, means)
      .then((socket) => {
        if (secure) startTls({ ...options, httpSocket: socket }, callback)
        else callback(null, socket)
      })
      .catch((error) => callback(error, null))
  }
}
