import { randomBytes, randomUUID } from 'node:crypto'
import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { codeOf, messageOf } from '@workbench/common'
import { parseKey } from '@workbench/store'
import { invalidSettings } from './fields.ts'

/** `next` exists only during a rotation. New values are then sealed with it, and `main` opens old ones. */
export const keyFilesIn = (dataDir: string) => ({
  main: join(dataDir, 'encryption.key'),
  next: join(dataDir, 'encryption.key.next'),
})

export function readKeyFile(path: string): Uint8Array {
  try {
    return parseKey(readFileSync(path, 'utf8'))
  } catch (cause) {
    throw invalidSettings(
      `The database needs its key, and ${path} cannot be read (${messageOf(cause)}). Restore that file or set ENCRYPTION_KEY.`,
    )
  }
}

export function keyBeingReplaced(dataDir: string): Uint8Array[] {
  const { main, next } = keyFilesIn(dataDir)
  return existsSync(next) ? [readKeyFile(main)] : []
}

/**
 * Writes a draft and hard-links it into place. So no reader sees half a key, and a key that another
 * process has just made is not replaced.
 */
export function createKeyFile(path: string) {
  const draft = `${path}.${randomUUID()}`
  try {
    writeFileSync(draft, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flush: true })
    linkSync(draft, path)
  } catch (error) {
    if (codeOf(error) !== 'EEXIST')
      throw invalidSettings(`DATA_DIR: Cannot write ${path}: ${messageOf(error)}`)
  } finally {
    if (existsSync(draft)) rmSync(draft)
  }
  syncDirectoryOf(path)
}

/** Ends a rotation. Earlier backups need the old key, so it stays, at the path returned. */
export function promoteNextKey(dataDir: string): string {
  const { main, next } = keyFilesIn(dataDir)
  const retired = `${main}.until-${new Date().toISOString().replaceAll(':', '')}`
  linkSync(main, retired)
  renameSync(next, main)
  syncDirectoryOf(main)
  return retired
}

/** Until its directory is synced, a power cut could lose a key file, and with it all that it sealed. */
function syncDirectoryOf(path: string) {
  if (process.platform === 'win32') return
  const directory = openSync(dirname(path), 'r')
  fsyncSync(directory)
  closeSync(directory)
}
