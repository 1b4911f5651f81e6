import { type Migration, owner, required } from './migration.ts'

export const jots: Migration = async ({ schema }, { text, bytes, time }) => {
  await schema
    .createTable('jots')
    .addColumn('name', text, (column) => column.notNull().primaryKey())
    .addColumn('user_id', text, owner)
    .addColumn('access', text, required)
    .addColumn('password_hash', text)
    .addColumn('access_id', text, required)
    .addColumn('revision', text, required)
    .addColumn('file_count', 'integer', required)
    .addColumn('size', 'integer', required)
    .addColumn('updated_at', time, required)
    .execute()
  await schema.createIndex('jots_user').on('jots').column('user_id').execute()

  await schema
    .createTable('jot_files')
    .addColumn('jot', text, (column) =>
      column.notNull().references('jots.name').onDelete('cascade'),
    )
    .addColumn('path', text, required)
    .addColumn('user_id', text, required)
    .addColumn('size', 'integer', required)
    .addColumn('content', bytes, required)
    .addPrimaryKeyConstraint('jot_files_key', ['jot', 'path'])
    .execute()
}
