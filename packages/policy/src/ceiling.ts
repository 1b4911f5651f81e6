import { type Actor, type Clock, createCache, type Emit, type Records } from '@workbench/common'
import type { EffectivePolicy, Policy } from './schema.ts'
import { requireUnchanged } from './stale.ts'

const ID = 'ceiling'
// A change must take effect within a second, and callers cache the answer for another half.
const TTL_MS = 250

export interface CeilingChange {
  action: 'ceiling.changed'
  policy: Policy
}

/** The policy that an admin sets for everyone's agents. */
export interface Ceiling {
  get(): Promise<Policy>
  /** With `was`, it rejects with EDIT_CONFLICT unless that is still the ceiling. */
  set(policy: Policy, was: Policy | undefined, actor: Actor): Promise<void>
  /** An agent's policy with the ceiling added to it. */
  over(policy: Policy): Promise<EffectivePolicy>
}

interface CeilingOptions {
  records: Records<Policy>
  emit?: Emit<CeilingChange>
  now?: Clock
}

export function createCeiling({ records, emit, now }: CeilingOptions): Ceiling {
  const cache = createCache<Policy>({ ttlMs: TTL_MS, now })
  const get = async () => (await cache.get(ID, async () => (await records.get(ID)) ?? {})) ?? {}

  return {
    get,
    async set(policy, was, actor) {
      await records.add(ID, {})
      await records.update(ID, (stored) => {
        if (was) requireUnchanged(stored, was)
        return policy
      })
      cache.clear()
      await emit?.(actor, { action: 'ceiling.changed', policy })
    },
    over: async (policy) => Object.assign({}, policy, { ceiling: await get() }),
  }
}
