import { type Clock, CodedError } from '@workbench/common'
import { requireUnchanged, staleEdit } from '@workbench/policy'
import type { Grant, GrantChange, GrantStore } from '@workbench/store'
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
  update(id: string, userId: string, change: GrantChange): Promise<Grant>
  revoke(id: string, userId: string): Promise<void>
}

export function createGrants({ store, now }: { store: GrantStore; now: Clock }): Grants {
  async function get(id: string, userId: string): Promise<Grant | undefined> {
    const grant = await store.get(id)
    return grant?.userId === userId && grant.expiresAt > now() ? grant : undefined
  }

  return {
    get,

    list: async (userId) => (await store.list(userId)).filter((grant) => grant.expiresAt > now()),

    async update(id, userId, change) {
      const name = change.name === undefined ? undefined : parseName(change.name)
      const before = await get(id, userId)
      if (!before) throw notFound()
      const was = change.was && requireUnchanged(before.policy, change.was)
      const grant = await store.update(id, userId, { ...change, name, was })
      if (!grant) throw was ? staleEdit() : notFound()
      return grant
    },

    async revoke(id, userId) {
      if (!(await store.delete(id, userId))) throw notFound()
    },
  }
}
