import { hashToken } from '@workbench/common'

/** SQLite has no booleans, so both engines store these. */
export type Flag = 0 | 1

export const flag = (value: boolean): Flag => (value ? 1 : 0)

/** PostgreSQL returns a Buffer, libsql an ArrayBuffer. */
export type Bytes = Uint8Array | ArrayBuffer

/** Stands in for a name that may be a secret, or too long for a PostgreSQL index. */
export function digest(name: string): string {
  // As JSON, names that differ only in a lone surrogate stay apart.
  return hashToken(JSON.stringify(name))
}

export const ACCESS_LEVELS = ['private', 'password', 'public'] as const

export type Access = (typeof ACCESS_LEVELS)[number]
