import { type Migration, owner, required } from './migration.ts'

export const grants: Migration = async ({ schema }, { text, time, sequence }) => {
  await schema
    .createTable('grants')
    .addColumn('seq', sequence)
    .addColumn('id', text, (column) => column.notNull().unique())
    .addColumn('user_id', text, owner)
    .addColumn('client_id', text, required)
    .addColumn('name', text, required)
    .addColumn('redirect_host', text, required)
    .addColumn('audience', text, required)
    .addColumn('policy', text, required)
    .addColumn('created_at', time, required)
    .addColumn('last_used_at', time)
    .addColumn('expires_at', time, required)
    .execute()
  await schema.createIndex('grants_user').on('grants').column('user_id').execute()
}
