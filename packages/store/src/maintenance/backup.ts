import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { link, open, rm } from 'node:fs/promises'
import { CodedError, codeOf, messageOf } from '@workbench/common'
import Database from 'libsql'
import { OPENING_WAIT_MS } from '../engines/waits.ts'

/** Copies a SQLite database as of one moment, while others write. It never replaces a file. */
export async function backUpSqlite(source: string, target: string): Promise<void> {
  if (!existsSync(source)) {
    throw new CodedError('STORE_UNAVAILABLE', `There is no database at ${source} to back up.`)
  }
  if (existsSync(target)) throw alreadyThere(target)

  const draft = `${target}.${randomUUID()}.partial`
  try {
    const file = await open(draft, 'wx', 0o600)
    try {
      copyInto(source, draft)
      await file.sync()
    } finally {
      await file.close()
    }
    // Unlike renaming, linking fails if the name was taken meanwhile.
    await link(draft, target)
  } catch (cause) {
    if (codeOf(cause) === 'EEXIST') throw alreadyThere(target)
    const why = codeOf(cause) === 'ENOENT' ? 'its directory does not exist' : messageOf(cause)
    throw new CodedError('STORE_BACKUP_FAILED', `Cannot write ${target}: ${why}.`, { cause })
  } finally {
    if (existsSync(draft)) await rm(draft)
  }
}

function copyInto(source: string, emptyFile: string) {
  const database = new Database(source, { timeout: OPENING_WAIT_MS })
  try {
    database.prepare('vacuum into ?').run(emptyFile)
  } finally {
    database.close()
  }
}

const alreadyThere = (target: string) =>
  new CodedError('STORE_BACKUP_FAILED', `${target} already exists. Name a new file.`)
