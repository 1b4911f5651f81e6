import { type Actor, type Clock, CodedError, type Emit } from '@workbench/common'
import { requireUnchanged, staleEdit } from '@workbench/policy'
import type { Grant, GrantChange, GrantStore } from '@workbench/store'
import type { AgentChange } from './change.ts'
import { parseName } from './credentials.ts'

const notFound = () =>
  new CodedError(
    'AGENT_NOT_FOUND',
    'You have no signed-in agent with that id. It may already be revoked.',
  )

/** What a person does with the grants they have given. */
export interface Grants {
  /** That user's grant, unless it has expired. */
  get(id: string, userId: string): Promise<Grant | undefined>
  list(userId: string): Promise<Grant[]>
  update(id: string, userId: string, change: GrantChange, actor: Actor): Promise<Grant>
  revoke(id: string, userId: string, actor: Actor): Promise<void>
}

interface GrantsOptions {
  store: GrantStore
  emit?: Emit<AgentChange>
  now: Clock
}

export function createGrants({ store, emit, now }: GrantsOptions): Grants {
  async function get(id: string, userId: string): Promise<Grant | undefined> {
    const grant = await store.get(id)
    return grant?.userId === userId && grant.expiresAt > now() ? grant : undefined
  }

  return {
    get,

    list: async (userId) => (await store.list(userId)).filter((grant) => grant.expiresAt > now()),

    async update(id, userId, change, actor) {
      const name = change.name === undefined ? undefined : parseName(change.name)
      const before = await get(id, userId)
      if (!before) throw notFound()
      const was = change.was && requireUnchanged(before.policy, change.was)
      const grant = await store.update(id, userId, { ...change, name, was })
      if (!grant) throw was ? staleEdit() : notFound()
      await emit?.(actor, {
        action: 'grant.changed',
        name: grant.name,
        was: before.name,
        policy: change.policy,
      })
      return grant
    },

    async revoke(id, userId, actor) {
      const grant = await store.get(id)
      if (!grant || !(await store.delete(id, userId))) throw notFound()
      await emit?.(actor, { action: 'grant.revoked', name: grant.name })
    },
  }
}
