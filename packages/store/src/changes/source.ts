import type { Kysely } from 'kysely'
import type { Tables } from '../schema.ts'

/** A table whose rows belong to users. */
export interface Watched {
  table: keyof Tables
  userColumn: string
  /** Some rows belong to nobody, and are not reported. */
  ownerIsOptional?: boolean
  /** An update that moves this column is only bookkeeping. */
  quietColumn?: string
}

/** How one engine learns whose rows have changed. Triggers tell it, so no writer can forget to. */
export interface ChangeSource {
  /** For a migration: makes the triggers. */
  watch(db: Kysely<Tables>, tables: Watched[]): Promise<void>
  /**
   * The users whose rows have changed since the last read, with all that was committed before this
   * one began. Nothing when some may have been missed. One read runs at a time.
   */
  read(): Promise<string[] | undefined>
  close?(): void
}
