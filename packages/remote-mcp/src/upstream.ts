import type { Monitor, Observation } from './health/monitor.ts'
import type { Place } from './health/state.ts'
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
  /** Where and how the server answers, as last found. */
  place(): Promise<Place | undefined>
  /** Probes the server, and gives what `place` then does. */
  locate(): Promise<Place | undefined>
  /** Tells how a request was answered, for the server's health and the next sign-in. */
  observed(seen: Observation): void
}

interface Parts {
  tokens: Pick<Tokens, 'authorizationOf'>
  monitor: Pick<Monitor, 'keyRefusal' | 'observed' | 'place' | 'locate'>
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
    place: () => monitor.place(target),
    locate: () => monitor.locate(target),
    observed: (seen) => monitor.observed(target, seen),
  }
}
