import { sql } from 'kysely'
import type { ServerRow } from './0008-sealed-server-urls.ts'
import { type Migration, optionalOwner, required, resealOrKeep } from './migration.ts'

/** Remote servers become definitions of the kind `mcp`, in a table that holds every kind. */
export const definitions: Migration = async (db, { text, bytes }, _changes, sealer) => {
  await db.schema
    .createTable('definitions')
    .addColumn('id', text, (column) => column.notNull().primaryKey())
    .addColumn('user_id', text, optionalOwner)
    .addColumn('name', text, required)
    .addColumn('kind', text, required)
    .addColumn('revision', text, required)
    .addColumn('spec', bytes, required)
    .addUniqueConstraint('definitions_own_name', ['user_id', 'name'])
    .execute()
  // No two nulls are equal, so the constraint above leaves out the definitions for everyone.
  await db.schema
    .createIndex('definitions_shared_name')
    .unique()
    .on('definitions')
    .column('name')
    .where(sql.ref('user_id'), 'is', null)
    .execute()

  const { rows } = await sql<ServerRow>`select * from servers`.execute(db)
  for (const { issuer, settings, ...old } of rows) {
    const row = { ...old, kind: 'mcp' }
    const spec = resealOrKeep(settings, () => {
      const opened = sealer.openBoundTo(
        'servers.settings',
        [row.user_id, row.id],
        settings,
      ) as object
      return sealer.seal('definitions.spec', row, { ...opened, ...(issuer !== null && { issuer }) })
    })
    await db
      .insertInto('definitions')
      .values({ ...row, spec })
      .execute()
  }
  await db.schema.dropTable('servers').execute()
}
