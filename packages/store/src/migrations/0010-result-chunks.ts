import { codeOf } from '@workbench/common'
import { sql } from 'kysely'
import { sealedChunks } from '../repositories/results.ts'
import type { ResultsTable } from '../schema.ts'
import type { Bytes } from '../values.ts'
import { type Migration, owner, required } from './migration.ts'

type OldRow = Pick<ResultsTable, 'user_id' | 'id' | 'expires_at'>

/** A result was one sealed value, so reading any page opened all of it. Now it is sealed in chunks. */
export const resultChunks: Migration = async (db, { text, bytes, time }, _changes, sealer, now) => {
  const { schema } = db
  const statements = [
    schema.dropIndex('results_expiry'),
    schema.alterTable('results').renameTo('whole_results'),
    schema
      .createTable('results')
      .addColumn('user_id', text, owner)
      .addColumn('id', text, required)
      .addColumn('expires_at', time, required)
      .addColumn('length', 'integer', required)
      .addColumn('bytes', 'integer', required)
      .addPrimaryKeyConstraint('results_id', ['user_id', 'id']),
    schema.createIndex('results_by_age').on('results').columns(['user_id', 'expires_at', 'bytes']),
    schema
      .createTable('result_chunks')
      .addColumn('user_id', text, required)
      .addColumn('id', text, required)
      .addColumn('start', 'integer', required)
      .addColumn('text', bytes, required)
      .addPrimaryKeyConstraint('result_chunks_key', ['user_id', 'id', 'start'])
      .addForeignKeyConstraint(
        'result_chunks_result',
        ['user_id', 'id'],
        'results',
        ['user_id', 'id'],
        (constraint) => constraint.onDelete('cascade'),
      ),
  ]
  for (const statement of statements) await statement.execute()

  const unexpired = await sql<OldRow>`
    select user_id, id, expires_at from whole_results where expires_at > ${now()}`.execute(db)
  // Each may be tens of megabytes long, so they are read one at a time.
  for (const { expires_at, ...key } of unexpired.rows) {
    const { rows } = await sql<{ text: Bytes }>`
      select text from whole_results where user_id = ${key.user_id} and id = ${key.id}`.execute(db)
    let whole: string
    try {
      whole = sealer.openBoundTo(
        'results.text',
        [key.user_id, key.id],
        rows[0]?.text as Bytes,
      ) as string
    } catch (error) {
      // A damaged result could not be read before either, and must not keep the database shut.
      if (codeOf(error) === 'STORE_DAMAGED') continue
      throw error
    }
    const result = { ...key, expires_at, length: whole.length, bytes: Buffer.byteLength(whole) }
    await db.insertInto('results').values(result).execute()
    for (const chunks of sealedChunks(sealer, key, whole)) {
      await db.insertInto('result_chunks').values(chunks).execute()
    }
  }
  await schema.dropTable('whole_results').execute()
}
