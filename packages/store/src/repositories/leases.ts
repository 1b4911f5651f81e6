import { type Leases, randomId } from '@workbench/common'
import type { Context } from '../context.ts'
import { digest } from '../values.ts'

export function leaseRepository({ db, now }: Context): Leases {
  return {
    async acquire(name, ttlMs) {
      const mine = { name: digest(name), holder: randomId('lease') }
      const time = now()
      const claim = { holder: mine.holder, expires_at: time + ttlMs }
      const claimed = await db
        .insertInto('leases')
        .values({ ...mine, ...claim })
        .onConflict((conflict) =>
          conflict.column('name').doUpdateSet(claim).where('leases.expires_at', '<=', time),
        )
        .executeTakeFirst()
      if (!claimed.numInsertedOrUpdatedRows) return undefined

      return {
        async release() {
          await db
            .deleteFrom('leases')
            .where(({ and }) => and(mine))
            .execute()
        },

        async extend(ttlMs) {
          const extended = await db
            .updateTable('leases')
            .set('expires_at', now() + ttlMs)
            .where(({ and }) => and(mine))
            .where('expires_at', '>', now())
            .executeTakeFirst()
          return extended.numUpdatedRows > 0
        },
      }
    },
  }
}
