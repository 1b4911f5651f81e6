import type { Migration } from './migration.ts'

export const changes: Migration = (db, _types, source) =>
  source.watch(db, [
    { table: 'users', userColumn: 'id' },
    { table: 'api_keys', userColumn: 'user_id', quietColumn: 'last_used_at' },
    { table: 'connections', userColumn: 'user_id' },
  ])
