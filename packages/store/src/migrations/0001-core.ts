import { sql } from 'kysely'
import { type Migration, optionalOwner, owner, required } from './migration.ts'

export const core: Migration = async ({ schema }, { text, bytes, time, sequence }) => {
  const statements = [
    schema
      .createTable('users')
      .addColumn('seq', sequence)
      .addColumn('id', text, (column) => column.notNull().unique())
      .addColumn('email', text, (column) => column.notNull().unique())
      .addColumn('admin', 'integer', required)
      .addColumn('suspended', 'integer', required)
      .addColumn('created_at', time, required),

    schema
      .createTable('api_keys')
      .addColumn('seq', sequence)
      .addColumn('id', text, (column) => column.notNull().unique())
      .addColumn('user_id', text, owner)
      .addColumn('name', text, required)
      .addColumn('hash', text, (column) => column.notNull().unique())
      .addColumn('hint', text, required)
      .addColumn('policy', text, required)
      .addColumn('created_at', time, required)
      .addColumn('last_used_at', time)
      .addColumn('expires_at', time),
    schema.createIndex('api_keys_user').on('api_keys').column('user_id'),

    schema
      .createTable('connections')
      .addColumn('user_id', text, owner)
      .addColumn('integration', text, required)
      .addColumn('account', text, required)
      .addColumn('kind', text, required)
      .addColumn('config', text, required)
      .addColumn('status', text, required)
      .addColumn('is_default', 'integer', required)
      .addColumn('revision', text, required)
      .addColumn('connected_at', time, required)
      .addColumn('secret', bytes, required)
      .addPrimaryKeyConstraint('connections_key', ['user_id', 'integration', 'account']),
    schema
      .createIndex('connections_default')
      .unique()
      .on('connections')
      .columns(['user_id', 'integration'])
      .where(sql.ref('is_default'), '=', 1),

    schema
      .createTable('results')
      .addColumn('user_id', text, owner)
      .addColumn('id', text, required)
      .addColumn('expires_at', time, required)
      .addColumn('text', bytes, required)
      .addPrimaryKeyConstraint('results_key', ['user_id', 'id']),
    schema.createIndex('results_expiry').on('results').column('expires_at'),

    schema
      .createTable('leases')
      .addColumn('name', text, (column) => column.notNull().primaryKey())
      .addColumn('holder', text, required)
      .addColumn('expires_at', time, required),

    schema
      .createTable('records')
      .addColumn('kind', text, required)
      .addColumn('id', text, required)
      .addColumn('user_id', text, optionalOwner)
      .addColumn('expires_at', time)
      .addColumn('value', bytes, required)
      .addPrimaryKeyConstraint('records_key', ['kind', 'id']),
    schema.createIndex('records_user').on('records').column('user_id'),
    schema.createIndex('records_expiry').on('records').column('expires_at'),
  ]
  for (const statement of statements) await statement.execute()
}
