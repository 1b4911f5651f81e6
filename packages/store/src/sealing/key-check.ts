import { CodedError } from '@workbench/common'
import { type Kysely, sql } from 'kysely'
import { SEALED_COLUMNS, type Tables } from '../schema.ts'
import { KEY_ID_BYTES, type Sealer } from './sealer.ts'

/** Refuses keys that are all new to this database. Returns the ids of its keys that were left out. */
export async function checkKeysAreKnown(db: Kysely<Tables>, sealer: Sealer): Promise<string[]> {
  const known = await db.selectFrom('sealing_keys').select('id').execute()
  const missing = known.map(({ id }) => id).filter((id) => !sealer.hasKey(id))
  if (known.length > 0 && missing.length === known.length) {
    throw new CodedError(
      'STORE_WRONG_KEY',
      'This database was sealed with another encryption key. Nothing was changed. ' +
        'Restore that key or, to move to a new one, give it as a previous key.',
      { details: { missing } },
    )
  }
  return missing
}

/** A key may be left out once nothing that it sealed remains. */
export async function checkKeyIsUnused(db: Kysely<Tables>, id: string): Promise<void> {
  for (const column of Object.keys(SEALED_COLUMNS)) {
    const table = column.slice(0, column.indexOf('.'))
    const { rows } = await sql`
      select 1 from ${sql.table(table)}
      where substr(${sql.ref(column)}, 1, ${sql.lit(KEY_ID_BYTES)}) = ${Buffer.from(id, 'hex')}
      limit 1`.execute(db)
    if (rows.length === 0) continue
    throw new CodedError(
      'STORE_WRONG_KEY',
      `Some ${table} are sealed with an encryption key that was not given (id ${id}). ` +
        'Nothing was changed. Add it as a previous key.',
      { details: { missing: [id] } },
    )
  }
}
