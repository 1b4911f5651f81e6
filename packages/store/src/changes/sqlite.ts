import { sql, type UnknownRow } from 'kysely'
import type { Engine } from '../engines/engine.ts'
import { unescapeRow } from '../engines/text.ts'
import type { ChangeSource } from './source.ts'

/** Keeps each user's latest change under a rising number. One writer at a time keeps them in order. */
export function sqliteChanges(prepare: Engine['prepare']): ChangeSource {
  let selectAfter: ((parameters: unknown[]) => Promise<UnknownRow[]>) | undefined
  let seen: number | undefined

  return {
    async watch(db, tables) {
      const run = (statement: string) => sql.raw(statement).execute(db)
      await run(`create table if not exists changes (
        seq integer primary key autoincrement, subject text not null unique)`)
      for (const { table, userColumn, ownerIsOptional, quietColumn } of tables) {
        for (const event of ['insert', 'update', 'delete']) {
          const row = event === 'insert' ? 'new' : 'old'
          const tests = [
            ownerIsOptional && `${row}.${userColumn} is not null`,
            event === 'update' && quietColumn && `old.${quietColumn} is new.${quietColumn}`,
          ].filter(Boolean)
          const condition = tests.length > 0 ? `when ${tests.join(' and ')}` : ''
          await run(`create trigger ${table}_${event} after ${event} on ${table} ${condition} begin
            delete from changes where subject = ${row}.${userColumn};
            insert into changes (subject) values (${row}.${userColumn});
          end`)
        }
      }
    },

    async read() {
      selectAfter ??= prepare('select seq, subject from changes where seq > ? order by seq')
      const isFirst = seen === undefined
      const rows = await selectAfter([seen ?? 0])
      seen = Number(rows.at(-1)?.seq ?? seen ?? 0)
      return isFirst ? undefined : rows.map((row) => String(unescapeRow(row).subject))
    },
  }
}
