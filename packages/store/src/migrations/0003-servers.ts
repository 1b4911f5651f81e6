import { sql } from 'kysely'
import { type Migration, optionalOwner, required } from './migration.ts'

export const servers: Migration = async ({ schema }, { text, bytes }) => {
  await schema
    .createTable('servers')
    .addColumn('id', text, (column) => column.notNull().primaryKey())
    .addColumn('user_id', text, optionalOwner)
    .addColumn('name', text, required)
    .addColumn('url', text, required)
    .addColumn('issuer', text)
    .addColumn('revision', text, required)
    .addColumn('secret', bytes, required)
    .addUniqueConstraint('servers_own_name', ['user_id', 'name'])
    .execute()
  // No two nulls are equal, so the constraint above leaves out the servers for everyone.
  await schema
    .createIndex('servers_shared_name')
    .unique()
    .on('servers')
    .column('name')
    .where(sql.ref('user_id'), 'is', null)
    .execute()
}
