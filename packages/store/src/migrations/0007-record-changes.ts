import type { Migration } from './migration.ts'

/** Approvals and sign-ins to remote servers are records, and agents wait for both. */
export const recordChanges: Migration = (db, _types, source) =>
  source.watch(db, [{ table: 'records', userColumn: 'user_id', ownerIsOptional: true }])
