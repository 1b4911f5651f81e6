import { existsSync } from 'node:fs'
import { invalidSettings } from './fields.ts'
import { createKeyFile, keyFilesIn, readKeyFile } from './key-files.ts'
import { isPostgres, type Settings } from './settings.ts'

export function requireKeyForPostgres({ ENCRYPTION_KEY, DATABASE_URL }: Settings) {
  if (ENCRYPTION_KEY || !isPostgres(DATABASE_URL)) return
  throw invalidSettings(
    'ENCRYPTION_KEY: Required with PostgreSQL, so that every replica has the same one. Make one with `openssl rand -hex 32`.',
  )
}

/** ENCRYPTION_KEY, or else the key file, which is made along with a new SQLite database. */
function encryptionKey(settings: Settings): Uint8Array {
  requireKeyForPostgres(settings)
  const { ENCRYPTION_KEY, DATABASE_URL, DATA_DIR } = settings
  if (ENCRYPTION_KEY) return ENCRYPTION_KEY
  const { main, next } = keyFilesIn(DATA_DIR)
  if (!existsSync(DATABASE_URL)) createKeyFile(main)
  return readKeyFile(existsSync(next) ? next : main)
}

/** What opens the database. */
export const storeKeys = (settings: Settings) => ({
  url: settings.DATABASE_URL,
  key: encryptionKey(settings),
  previousKeys: settings.ENCRYPTION_KEY_PREVIOUS,
})

/** PostgreSQL is taken to be there, since only connecting can tell. */
export const hasDatabase = ({ DATABASE_URL }: Settings) =>
  isPostgres(DATABASE_URL) || existsSync(DATABASE_URL)
