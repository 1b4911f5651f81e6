import { type Actor, CodedError, type Leases, withLease } from '@workbench/common'
import type { User, UserChange } from '@workbench/store'
import type { Users } from '../users.ts'
import type { Accounts } from './accounts.ts'

export interface AdministrationOptions {
  users: Users
  accounts: Accounts
  leases: Leases
}

export const isActiveAdmin = (user: User) => user.admin && !user.suspended

/** An admin's changes to people. Each rejects with LAST_ADMIN if it would leave no working admin. */
export interface Administration {
  change(userId: string, change: UserChange, actor: Actor): Promise<User>
  remove(userId: string, actor: Actor): Promise<void>
}

export function createAdministration({
  users,
  accounts,
  leases,
}: AdministrationOptions): Administration {
  // Without the lease, two admins could demote each other at the same moment.
  const keepingAnAdmin = <T>(userId: string, work: () => Promise<T>) =>
    withLease(leases, 'people:admins', { ttlMs: 10_000 }, async () => {
      const { email } = await users.byId(userId)
      const admins = (await users.list()).filter(isActiveAdmin)
      if (!admins.some(({ id }) => id === userId)) return work()
      // An admin who was only invited may never sign in, so they do not count.
      const others = admins.filter(({ id }) => id !== userId).map(accounts.describe)
      if ((await Promise.all(others)).some(({ lastSignInAt }) => lastSignInAt)) return work()
      throw new CodedError(
        'LAST_ADMIN',
        `${email} is the only active admin who has signed in. Make someone else an admin, and have them sign in first.`,
      )
    })

  return {
    change(userId, change, actor) {
      const apply = () => accounts.change(userId, change, actor)
      return change.admin === false || change.suspended ? keepingAnAdmin(userId, apply) : apply()
    },

    async remove(userId, actor) {
      await keepingAnAdmin(userId, () => users.remove(userId, actor))
    },
  }
}
