import { existsSync } from 'node:fs'
import { backUpSqlite } from '@workbench/store'
import { Command } from 'commander'
import { absolutePath, invalidSettings } from '../config/fields.ts'
import { keyFilesIn } from '../config/key-files.ts'
import { isPostgres, loadSettings, type Settings } from '../config/settings.ts'

export const backupCommand = () =>
  new Command('backup')
    .description('Copy the SQLite database to a new file, even while the server runs')
    .argument('<file>')
    .action(async (file: string) => {
      const settings = loadSettings()
      if (isPostgres(settings.DATABASE_URL)) {
        throw invalidSettings(
          'PostgreSQL has its own tool for this: pg_dump --format=custom --file=<file> "$DATABASE_URL". Keep ENCRYPTION_KEY too.',
        )
      }
      const target = absolutePath(file)
      await backUpSqlite(settings.DATABASE_URL, target)
      console.log(`Wrote ${target}`)
      console.log(`It opens only with its key. Keep ${keysNeeded(settings).join(' and ')} too.`)
    })

function keysNeeded({ ENCRYPTION_KEY, DATA_DIR, env }: Settings): string[] {
  const { main, next } = keyFilesIn(DATA_DIR)
  const files = existsSync(next) ? [main, next] : [main]
  return [
    ...(ENCRYPTION_KEY ? ['ENCRYPTION_KEY'] : files),
    ...(env.ENCRYPTION_KEY_PREVIOUS ? ['ENCRYPTION_KEY_PREVIOUS'] : []),
  ]
}
