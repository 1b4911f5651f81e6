import { CodedError } from '@workbench/common'
import type { Engine } from './engine.ts'
import { openPostgres } from './postgres.ts'
import { openSqlite } from './sqlite.ts'

export async function openEngine(url: string, onError: (error: Error) => void): Promise<Engine> {
  if (/^postgres(ql)?:\/\//i.test(url)) return openPostgres(url, onError)

  // One letter before the colon is a Windows drive. The text is not echoed: it may hold a password.
  if (url === '' || url === ':memory:' || /^[a-z][a-z\d+.-]+:/i.test(url)) {
    const message = 'The database must be the path of a SQLite file, or a postgres:// address.'
    throw new CodedError('STORE_BAD_URL', message)
  }
  return openSqlite(url)
}
