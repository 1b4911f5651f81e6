import { CodedError } from '@workbench/common'
import type { Cookie } from '../cookie.ts'

/** One cookie of an import. Only the site's own are read, so another site's bad cookie is no error. */
export interface Entry extends Pick<Cookie, 'domain' | 'hostOnly'> {
  /** Such as "Line 3". */
  place: string
  read(): EntryFields
}

export type EntryFields = Omit<Cookie, 'domain' | 'hostOnly'>

/** A message never quotes the input, which is full of secrets. */
export const invalid = (message: string) => new CodedError('INVALID_COOKIES', message)

// As seconds this would be past the year 5000, so a larger timestamp is in milliseconds.
const LEAST_MILLISECONDS = 1e11

/** Exporters write seconds or milliseconds, and 0 or -1 for a session cookie. */
export function expiryOf(timestamp: number): number | undefined {
  if (timestamp <= 0) return undefined
  const milliseconds = timestamp < LEAST_MILLISECONDS ? timestamp * 1000 : timestamp
  return Math.min(Math.round(milliseconds), Date.UTC(9999, 0))
}

const SAME_SITE = new Map<string, Cookie['sameSite']>([
  ['strict', 'Strict'],
  ['lax', 'Lax'],
  ['none', 'None'],
  ['no_restriction', 'None'],
])

export const sameSiteOf = (written: unknown) => SAME_SITE.get(String(written).toLowerCase())
