import { CodedError, codeOf, isCodedError, messageOf } from '@workbench/common'

/** The database as a whole is out of service, through no fault of the statement that found out. */
const OUTAGES = {
  STORE_BUSY:
    'Another process keeps the database locked, so nothing was saved. Stop it, or try again.',
  STORE_FULL:
    "The database's disk is full, so nothing was saved. An admin must free some space on it.",
  STORE_READ_ONLY:
    'The database is read-only, so nothing was saved. An admin must make it writable.',
  STORE_UNAVAILABLE:
    'The database does not answer. Try again later, and check whether a change was saved before repeating it.',
} as const
type Outage = keyof typeof OUTAGES

/** By the codes of SQLite, of PostgreSQL (its SQLSTATE) and of the system. The first match counts. */
const CAUSES: [RegExp, Outage][] = [
  [/^SQLITE_(BUSY|PROTOCOL)/, 'STORE_BUSY'],
  // SQLite reports a quota or a limit on a file's size only as a failed write.
  [/^(SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE)|53100|ENOSPC|EDQUOT|EFBIG)$/, 'STORE_FULL'],
  [/^(SQLITE_READONLY.*|25006|EROFS)$/, 'STORE_READ_ONLY'],
  [/^(SQLITE_(IOERR|CANTOPEN).*|08...|57P0.)$/, 'STORE_UNAVAILABLE'],
]

/** Its message may reach a stranger, so only its `cause` has the database's address. */
export const outage = (code: Outage, cause: unknown) =>
  new CodedError(code, OUTAGES[code], { cause })

export const isOutage = (error: unknown): error is CodedError =>
  isCodedError(error) && Object.hasOwn(OUTAGES, error.code)

/** Gives a driver's error a code if it means an outage. Any other is returned as it is. */
export function explain(error: unknown): unknown {
  const code = codeOf(error) ?? ''
  const found = CAUSES.find(([pattern]) => pattern.test(code))
  return found ? outage(found[1], error) : error
}

/** Throws what kept the database from opening, with a code. It is for an admin to read. */
export function cannotOpen(thrown: unknown): never {
  const error = explain(thrown)
  if (isCodedError(error) && error.code !== 'STORE_UNAVAILABLE') throw error
  const cause = isCodedError(error) ? error.cause : error
  const message = `Cannot open the database: ${messageOf(cause)}. Check its path or address.`
  throw new CodedError('STORE_UNAVAILABLE', message, { cause })
}
