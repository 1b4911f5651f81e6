import type { Monitor, Observation } from './health/monitor.ts'
import type { Corrections, Effects } from './servers/effects.ts'
import { keysOf } from './servers/keys.ts'
import type { Target } from './servers/server.ts'
import type { Authorization, Tokens } from './sign-in/tokens.ts'

/** All that it takes to send a request to one server as one account. */
export interface Sender extends Authorization {
  name: string
  /** It may hold a key. */
  url: string
  /** Sent with every request. */
  headers: Record<string, string>
  /** The keys in the URL and the headers, which must not come back in a reply. */
  keys: string[]
  /** Given where requests carry a key and no token. After a 401 or 403: what to do, if the key is why. */
  keyRefusal?(status: number): Promise<string | undefined>
  /** Tells how a request was answered, for the server's health and the next sign-in. */
  observed(seen: Observation): void
}

/** A sender, with what it takes to keep an MCP session and a list of tools for it. */
export interface Upstream extends Sender {
  /**
   * The same for one user's one account on one server, and different for any other. Each identity
   * has its own MCP session, and is asked for its own list of tools.
   */
  identity: string
  /** Whose work it is. What is stored for this identity goes when they are removed. */
  userId: string
  /** Changes with the URL, the headers or a new sign-in, and not with a renewed token. */
  revision: string
  effects: Effects
}

interface Parts {
  tokens: Pick<Tokens, 'authorizationOf'>
  monitor: Pick<Monitor, 'keyRefusal' | 'observed'>
  corrections: Pick<Corrections, 'get'>
}

export function makeSender({ tokens, monitor }: Parts, target: Target): Sender {
  const { server, connection } = target
  const keys = keysOf(server.spec)
  const { fetch, token, renew, rejected } = tokens.authorizationOf(target)
  return {
    name: server.name,
    url: server.spec.url,
    headers: server.spec.headers,
    keys,
    fetch,
    token,
    renew,
    rejected,
    keyRefusal:
      connection || keys.length === 0 ? undefined : (status) => monitor.keyRefusal(target, status),
    observed: (seen) => monitor.observed(target, seen),
  }
}

/** It never waits on the server, and is cheap enough for every request. */
export async function makeUpstream(parts: Parts, target: Target): Promise<Upstream> {
  const { server, userId, connection } = target
  return Object.assign(makeSender(parts, target), {
    identity: `${userId}/${server.id}/${connection?.account ?? ''}`,
    userId,
    revision: `${server.revision}/${connection?.connectedAt ?? ''}`,
    effects: await parts.corrections.get(server),
  })
}
