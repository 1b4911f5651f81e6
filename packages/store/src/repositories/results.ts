import type { ResultStore } from '@workbench/gateway'
import { type Context, explainMissingUser } from '../context.ts'
import type { Bytes } from '../values.ts'

export interface ResultsTable {
  user_id: string
  id: string
  expires_at: number
  text: Bytes
}

export function resultRepository({ db, sealer }: Context): ResultStore {
  return {
    async put({ userId, id, text, expiresAt }) {
      const key = { user_id: userId, id }
      await db
        .insertInto('results')
        .values({ ...key, expires_at: expiresAt, text: sealer.seal('results.text', key, text) })
        .onConflict((conflict) =>
          conflict.columns(['user_id', 'id']).doUpdateSet(({ ref }) => ({
            expires_at: ref('excluded.expires_at'),
            text: ref('excluded.text'),
          })),
        )
        .execute()
        .catch(explainMissingUser)
    },

    async get(userId, id, now) {
      const key = { user_id: userId, id }
      const row = await db
        .selectFrom('results')
        .select('text')
        .where(({ and }) => and(key))
        .where('expires_at', '>', now)
        .executeTakeFirst()
      return row && (sealer.open('results.text', key, row.text) as string)
    },
  }
}
