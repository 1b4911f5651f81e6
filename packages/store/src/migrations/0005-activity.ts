import { type Migration, optionalOwner, owner, required } from './migration.ts'

export const activity: Migration = async ({ schema }, { text, time }) => {
  await schema
    .createTable('activity_series')
    .addColumn('id', text, (column) => column.notNull().primaryKey())
    .addColumn('last_entry', text, required)
    .addColumn('kind', text, required)
    .addColumn('user_id', text, optionalOwner)
    .addColumn('email', text)
    .addColumn('agent_id', text, required)
    .addColumn('agent_name', text, required)
    .addColumn('door', text, required)
    .addColumn('integration', text)
    .addColumn('tool', text)
    .addColumn('account', text)
    .addColumn('action', text)
    .addColumn('subject', text)
    .addColumn('outcome', text, required)
    .execute()
  await schema
    .createIndex('activity_series_user')
    .on('activity_series')
    .columns(['user_id', 'id'])
    .execute()

  // No foreign key: removing a user would delete millions of rows in one statement.
  await schema
    .createTable('activity')
    .addColumn('id', text, (column) => column.notNull().primaryKey())
    .addColumn('series', text, required)
    .addColumn('duration_ms', time)
    .execute()
  await schema.createIndex('activity_by_series').on('activity').columns(['series', 'id']).execute()

  await schema
    .createTable('activity_tallies')
    .addColumn('user_id', text, owner)
    .addColumn('at', time, required)
    .addColumn('calls', 'integer', required)
    .addColumn('errors', 'integer', required)
    .addPrimaryKeyConstraint('activity_tallies_key', ['user_id', 'at'])
    .execute()
  await schema.createIndex('activity_tallies_at').on('activity_tallies').column('at').execute()
}
