import { CodedError } from '@workbench/common'
import { createEgress } from '@workbench/egress'
import { keysOf } from '../src/servers/keys.ts'

const egress = createEgress()
export const log = { debug() {}, info() {}, warn() {}, error() {} }
export const info = { name: 'test', version: '1.0.0' }

/** An upstream whose tokens are handed out in order. With none, nobody has signed in. */
export function fakeUpstream(
  url,
  { name = 'docs', userId = 'ann', tokens = [], headers = {} } = {},
) {
  const state = { at: 0, rejected: [], seen: [] }
  return {
    state,
    name,
    identity: `${userId}/${name}`,
    userId,
    url,
    headers,
    keys: keysOf({ url, headers }),
    effects: new Map(),
    revision: '1',
    fetch: egress.trusted,
    async token() {
      if (state.rejected.length > 0) throw new CodedError('EXPIRED', 'The sign-in is dead.')
      return tokens[state.at]
    },
    renew: async () => tokens[++state.at],
    rejected: async (token) => void state.rejected.push(token),
    place: async () => undefined,
    locate: async () => undefined,
    observed: (seen) => void state.seen.push(seen),
  }
}
