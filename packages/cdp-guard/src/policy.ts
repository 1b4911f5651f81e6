import { CodedError } from '@workbench/common'
import { createAddressRule, type Target } from '@workbench/egress'
import { bracketed, isLoopback } from './addresses.ts'

export type { Target }

export interface Refusal {
  reason: string
  message: string
  /** The setting that would open the target, where one does. */
  setting?: string
}

export type Verdict = { allowed: true } | ({ allowed: false } & Refusal)

/** Asked about each address of each connection. */
export type Policy = (target: Target) => Verdict

export interface PolicyOptions {
  /** Hosts, `host:port` and CIDR ranges, as in EGRESS_ALLOW_HOSTS. */
  allowHosts?: readonly string[] | undefined
  loopbackPorts?: readonly number[] | undefined
  /** Hosts, `host:port` or whole URLs. Each opens on 80, 443 and the port that it names. */
  declaredHosts?: readonly string[] | undefined
}

/** Admits public addresses and what the options list. Throws `INVALID_HOST` for a bad entry. */
export function createPolicy(options: PolicyOptions = {}): Policy {
  const { allowHosts = [], loopbackPorts = [], declaredHosts = [] } = options
  const rule = createAddressRule([...allowHosts, ...declaredHosts.flatMap(entriesFor)])

  return (target) => {
    const verdict = rule(target)
    if (verdict.allowed) return verdict
    if (!isLoopback(target.address)) return { ...verdict, setting: 'EGRESS_ALLOW_HOSTS' }
    if (loopbackPorts.includes(target.port)) return { allowed: true }

    const setting = 'BROWSER_LOOPBACK_ALLOW_PORTS'
    const message =
      `${bracketed(target.host)} is on this machine (loopback), and port ${target.port} is not ` +
      `open to the browser. To reach it, an admin can add ${target.port} to ${setting}.`
    return { allowed: false, reason: 'loopback', message, setting }
  }
}

function entriesFor(declared: string): string[] {
  const text = declared.trim()
  const url = URL.parse(text.includes('://') ? text : `http://${bracketed(text)}`)
  if (!url?.hostname) {
    throw new CodedError(
      'INVALID_HOST',
      `"${declared}" is not a valid entry: write a host, host:port or a URL.`,
      { details: { entry: declared } },
    )
  }
  return ['80', '443', url.port].filter(Boolean).map((port) => `${url.hostname}:${port}`)
}
