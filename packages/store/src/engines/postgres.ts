import { hashToken } from '@workbench/common'
import { Kysely, PostgresDialect, sql } from 'kysely'
import { postgresChanges } from '../changes/postgres.ts'
import type { Engine } from './engine.ts'
import { exactText } from './text.ts'

const CONNECT_TIMEOUT_MS = 10_000
/** Any number would do, as long as every version uses the same. */
const SCHEMA_LOCK = 4747

export async function openPostgres(url: string, onError: (error: Error) => void): Promise<Engine> {
  const { default: pg } = await import('pg')
  const types = new pg.TypeOverrides()
  types.setTypeParser(pg.types.builtins.INT8, Number)

  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    fallback_application_name: 'workbench',
    keepAlive: true,
    types,
  })
  // An 'error' that nobody hears ends the process, and the pool listens only to idle clients.
  pool.on('connect', (client) => client.on('error', onError))
  pool.on('error', () => {})

  return {
    db: new Kysely({ dialect: new PostgresDialect({ pool }), plugins: [exactText] }),
    types: {
      text: sql`text collate "C"`,
      bytes: sql`bytea`,
      time: sql`double precision`,
      sequence: sql`bigint generated always as identity primary key`,
    },
    changes: postgresChanges(pool, () => new pg.Client(pool.options)),
    prepare(text) {
      const name = hashToken(text)
      return async (values) => (await pool.query({ name, text, values })).rows
    },
    async lockSchema(trx) {
      await sql`select pg_advisory_xact_lock(${SCHEMA_LOCK})`.execute(trx)
    },
  }
}
