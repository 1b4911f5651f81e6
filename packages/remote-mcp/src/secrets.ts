import { secretsIn } from '@workbench/common'
import type { Upstream } from './upstream.ts'
import { keysInUrl } from './url-keys.ts'

type Address = Pick<Upstream, 'url' | 'headers'>

/** Each request asks, and the answer takes a dozen regular expressions. */
const known = new WeakMap<Address, string[]>()

/** The keys in a server's URL and headers. */
export function keysOf(server: Address): string[] {
  let keys = known.get(server)
  if (!keys) {
    keys = [...secretsIn(Object.entries(server.headers)), ...keysInUrl(server.url)]
    known.set(server, keys)
  }
  return keys
}

/** What must not come back from a server: the tokens that it was sent, and its keys. */
export const secretsOf = (upstream: Upstream, tokens: Iterable<string>) => [
  ...tokens,
  ...keysOf(upstream),
]
