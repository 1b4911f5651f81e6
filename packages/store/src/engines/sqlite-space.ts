import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Kysely } from 'kysely'
import type Database from 'libsql'
import type { Tables } from '../schema.ts'
import { whenFree } from './sqlite-dialect.ts'

// SQLite reuses the pages of deleted rows, but gives them back to the disk only when it is asked.
// See https://sqlite.org/pragma.html#pragma_auto_vacuum

const INCREMENTAL = 2
/** Pages are moved on the event loop, so one step frees only half a megabyte. */
const STEP_PAGES = 128

function pragma(database: Database.Database, name: string): unknown {
  const [row] = database.prepare(`pragma ${name}`).all() as Record<string, unknown>[]
  return row?.[name]
}

/** A file that was made unable to shrink is rebuilt, once. That blocks, so it is part of opening. */
export function allowShrinking(writer: Database.Database, waitMs: number): Promise<void> {
  return whenFree(waitMs, () => {
    if (pragma(writer, 'auto_vacuum') === INCREMENTAL) return
    try {
      // By default libsql would build the whole copy in memory.
      writer.exec(`pragma temp_store = file; pragma auto_vacuum = ${INCREMENTAL}; vacuum;
        pragma wal_checkpoint(truncate)`)
    } finally {
      writer.exec('pragma temp_store = default')
    }
  })
}

/** Gives free pages back in steps, between which other calls go on, and then empties the log. */
export async function shrink(db: Kysely<Tables>, writer: Database.Database): Promise<void> {
  const freePages = () => Number(pragma(writer, 'freelist_count'))
  for (let steps = Math.ceil(freePages() / STEP_PAGES); steps > 0; steps--) {
    const step = async () => void writer.exec(`pragma incremental_vacuum(${STEP_PAGES})`)
    await db.transaction().execute(step)
    await nextTurn()
  }
  while (writer.inTransaction) await nextTurn()
  // If another process is in the way, this does nothing, and the next sweep tries again.
  writer.exec('pragma wal_checkpoint(truncate)')
}
