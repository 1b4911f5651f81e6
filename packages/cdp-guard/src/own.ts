import { CodedError, codeOf, monotonicNow } from '@workbench/common'
import type { Resolve } from '@workbench/egress'
import { type Endpoint, endpointOf, formatEndpoint, isAmong, isLocal } from './addresses.ts'

/** It has no address when a trusted proxy will look the name up. */
type Target = Endpoint & { address?: string }

/** Says why a target is closed whatever the policy. `resolve` is the browser's own, bounded. */
export type Never = (
  target: Target,
  resolve: Resolve,
) => string | undefined | Promise<string | undefined>

const ANSWER_TTL_MS = 30_000

/** Closes `ports` on every address of this machine, and `urls` by name and by address. */
export function denyOwn(own: {
  ports?: readonly number[] | undefined
  urls?: readonly string[] | undefined
}): Never {
  const { ports = [], urls = [] } = own
  const endpoints = urls.map(parseEndpoint)
  // Only finished lookups are cached. Sharing a running one would make a browser wait on another.
  const answers = new Map<string, { addresses: string[]; expiresAt: number }>()

  async function addressesOf(host: string, resolve: Resolve): Promise<string[]> {
    const known = answers.get(host)
    if (known && known.expiresAt > monotonicNow()) return known.addresses
    const addresses = await resolve(host).catch((error) => {
      // Our public name may not resolve inside our own network. Any other failure refuses the connection.
      if (codeOf(error) === 'ENOTFOUND') return []
      throw error
    })
    answers.set(host, { addresses, expiresAt: monotonicNow() + ANSWER_TTL_MS })
    return addresses
  }

  async function isOwn(target: Target, resolve: Resolve): Promise<boolean> {
    const { address } = target
    if (address && ports.includes(target.port) && isLocal(address)) return true
    for (const { host } of endpoints.filter(({ port }) => port === target.port)) {
      if (withoutDot(host) === withoutDot(target.host)) return true
      if (!address) continue
      const addresses = await addressesOf(host, resolve)
      if (isAmong(address, addresses)) return true
      if (addresses.some(isLocal) && isLocal(address)) return true
    }
    return false
  }

  return async (target, resolve) => {
    if (!(await isOwn(target, resolve))) return undefined
    return `${formatEndpoint(target)} is this server's own address. No setting opens it to the browser.`
  }
}

const withoutDot = (host: string) => host.replace(/\.$/, '')

function parseEndpoint(text: string): Endpoint {
  const url = URL.parse(text)
  if (url?.hostname) return endpointOf(url)
  throw new CodedError('INVALID_URL', `"${text}" is not a valid URL. Give it in full, from http.`)
}
