import { type Clock, codeOf } from '@workbench/common'
import type { ColumnDefinitionBuilder, Kysely } from 'kysely'
import type { ChangeSource } from '../changes/source.ts'
import type { ColumnTypes } from '../engines/engine.ts'
import type { Tables } from '../schema.ts'
import type { Sealer } from '../sealing/sealer.ts'
import type { Bytes } from '../values.ts'

export type Migration = (
  db: Kysely<Tables>,
  types: ColumnTypes,
  changes: ChangeSource,
  sealer: Sealer,
  now: Clock,
) => Promise<void>

export const required = (column: ColumnDefinitionBuilder) => column.notNull()

/** The row goes when its user does. */
export const optionalOwner = (column: ColumnDefinitionBuilder) =>
  column.references('users.id').onDelete('cascade')

export const owner = (column: ColumnDefinitionBuilder) => optionalOwner(column).notNull()

/** One damaged value must not keep the whole database shut. It stays damaged, for doctor to name. */
export function resealOrKeep(sealed: Bytes, reseal: () => Bytes): Bytes {
  try {
    return reseal()
  } catch (error) {
    if (codeOf(error) === 'STORE_DAMAGED') return Buffer.from(new Uint8Array(sealed))
    throw error
  }
}
