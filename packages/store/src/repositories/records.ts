import type { RecordOptions, Records } from '@workbench/common'
import type { ExpressionBuilder } from 'kysely'
import { type Context, explainMissingUser } from '../context.ts'
import type { RecordsTable, Tables } from '../schema.ts'
import { digest } from '../values.ts'

export function recordRepository<T>({ db, sealer, now }: Context, kind: string): Records<T> {
  const open = (row: RecordsTable) => sealer.open('records.value', row, row.value) as T

  const live = (id: string) => (eb: ExpressionBuilder<Tables, 'records'>) =>
    eb.and([
      eb.and({ kind, id: digest(id) }),
      eb('expires_at', 'is', null).or('expires_at', '>', now()),
    ])

  const remove = (id: string) =>
    db.deleteFrom('records').where(live(id)).returningAll().executeTakeFirst()

  async function write(id: string, value: T, options: RecordOptions, replaces: 'any' | 'expired') {
    const key = { kind, id: digest(id), user_id: options.userId ?? null }
    const data = {
      user_id: key.user_id,
      expires_at: options.expiresAt ?? null,
      value: sealer.seal('records.value', key, value),
    }
    const written = await db
      .insertInto('records')
      .values({ ...key, ...data })
      .onConflict((conflict) => {
        const replace = conflict.columns(['kind', 'id']).doUpdateSet(data)
        return replaces === 'any' ? replace : replace.where('records.expires_at', '<=', now())
      })
      .executeTakeFirst()
      .catch(explainMissingUser)
    return written.numInsertedOrUpdatedRows === 1n
  }

  return {
    async put(id, value, options = {}) {
      await write(id, value, options, 'any')
    },

    add: (id, value, options = {}) => write(id, value, options, 'expired'),

    async get(id) {
      const row = await db.selectFrom('records').selectAll().where(live(id)).executeTakeFirst()
      return row && open(row)
    },

    async take(id) {
      const row = await remove(id)
      return row && open(row)
    },

    update: (id, change) =>
      db.transaction().execute(async (trx) => {
        const record = trx.updateTable('records').where(live(id))
        // A write that changes nothing reads the row and locks it, on either engine.
        const row = await record.set({ kind }).returningAll().executeTakeFirst()
        if (!row) return undefined
        const next = change(open(row))
        if (next === undefined) return undefined
        await record.set({ value: sealer.seal('records.value', row, next) }).execute()
        return next
      }),

    delete: async (id) => (await remove(id)) !== undefined,
  }
}
