import type { Socket } from 'node:net'
import { CodedError, codeOf } from '@workbench/common'
import type { Dial, OutboundProxy, Resolve } from '@workbench/egress'
import { bracketed, type Endpoint, endpointOf, formatEndpoint } from './addresses.ts'
import type { Never } from './own.ts'
import type { Policy, Refusal, Target } from './policy.ts'
import { isProxy } from './proxy.ts'

/** What the contexts of one browser share. */
export interface Network {
  resolve: Resolve
  dial: Dial
  never?: Never | undefined
  proxy?: OutboundProxy | undefined
}

const MAX_NAME_LENGTH = 253

/**
 * Looks the host up once, and dials only those of its addresses that passed every check.
 * Throws `HOST_NOT_ALLOWED` or `UPSTREAM_UNREACHABLE`.
 */
export async function connectChecked(
  endpoint: Endpoint,
  policy: Policy,
  network: Network,
): Promise<Socket> {
  const { port } = endpoint
  const host = canonicalHost(endpoint)
  const failed = (cause: unknown) => Promise.reject(unreachable(endpoint, cause))
  // SOCKS does not tell the scheme.
  const route = { host, port, secure: port !== 80 }
  const { proxy } = network

  if (proxy?.takesName(route)) {
    const message = await network.never?.({ host, port }, network.resolve)
    if (message !== undefined) throw blocked(endpoint, { reason: 'own', message })
    return proxy.dialByName(route).catch(failed)
  }

  const found = await network.resolve(host).catch(failed)
  const targets = found.map((address) => ({ host, port, address }))
  const { addresses, refusal } = await judge(targets, policy, network).catch((cause) => {
    throw checkFailed(endpoint, cause)
  })
  if (addresses.length > 0) {
    const socket = proxy?.dial({ ...route, addresses }) ?? network.dial({ host, port, addresses })
    return socket.catch(failed)
  }
  if (refusal) throw blocked(endpoint, refusal)
  return failed({ code: 'ENOTFOUND' })
}

/** The system's resolver reads `0x7f.1` as an address, so every check must see it as one too. */
function canonicalHost(endpoint: Endpoint): string {
  const { host } = endpoint
  const isPlain = /^[\w.:-]+$/.test(host) && host.replace(/\.$/, '').length <= MAX_NAME_LENGTH
  const url = isPlain ? URL.parse(`http://${bracketed(host)}:1`) : null
  if (url) return endpointOf(url).host
  const message = `The host is not a valid name of up to ${MAX_NAME_LENGTH} characters.`
  throw blocked(endpoint, { reason: 'invalid-name', message })
}

async function judge(
  targets: Target[],
  policy: Policy,
  network: Network,
): Promise<{ addresses: string[]; refusal: Refusal | undefined }> {
  for (const target of targets) {
    const message = await alwaysBlockedReason(target, network)
    if (message !== undefined) return { addresses: [], refusal: { reason: 'own', message } }
  }
  const verdicts = targets.map((target) => ({ address: target.address, ...policy(target) }))
  return {
    addresses: verdicts.filter(({ allowed }) => allowed).map(({ address }) => address),
    refusal: verdicts.find((verdict) => !verdict.allowed),
  }
}

function alwaysBlockedReason(
  target: Target,
  { never, resolve }: Network,
): string | undefined | Promise<string | undefined> {
  if (isProxy(target)) {
    return `${formatEndpoint(target)} is a browser's proxy. No setting opens it to the browser.`
  }
  return never?.(target, resolve)
}

function blocked(endpoint: Endpoint, refusal: Refusal, cause?: unknown): CodedError {
  const { message, reason, setting } = refusal
  return new CodedError('HOST_NOT_ALLOWED', message, {
    details: { ...endpoint, reason, ...(setting && { setting }) },
    cause,
  })
}

export function checkFailed(endpoint: Endpoint, cause: unknown): CodedError {
  const message = `${formatEndpoint(endpoint)} could not be checked, so it was refused. Try again.`
  return blocked(endpoint, { reason: 'check-failed', message }, cause)
}

function unreachable(endpoint: Endpoint, error: unknown): CodedError {
  const cause = codeOf(error) ?? 'UNKNOWN'
  return new CodedError(
    'UPSTREAM_UNREACHABLE',
    `${formatEndpoint(endpoint)} could not be reached (${cause}). Check the address, or try again.`,
    { details: { ...endpoint, cause }, cause: error },
  )
}
