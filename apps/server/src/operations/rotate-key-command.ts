import { existsSync } from 'node:fs'
import { CodedError, messageOf, withLease } from '@workbench/common'
import { inspectStore, KEY_USE_TTL_MS, openStore, reseal } from '@workbench/store'
import { Command } from 'commander'
import { commandActor } from '../activity/actors.ts'
import { withData } from '../cli/support.ts'
import { invalidSettings } from '../config/fields.ts'
import { createKeyFile, keyFilesIn, promoteNextKey } from '../config/key-files.ts'
import { loadSettings, type Settings } from '../config/settings.ts'
import { hasDatabase, storeKeys } from '../config/store-keys.ts'

const LEASE_MS = 5000

export const rotateKeyCommand = () =>
  new Command('rotate-key')
    .description('Seal all stored secrets with a new key. If it is interrupted, run it again')
    .action(async () => {
      const settings = loadSettings()
      if (!hasDatabase(settings)) {
        const message = `There is no database at ${settings.DATABASE_URL}, so no key to rotate.`
        throw invalidSettings(message)
      }
      await (settings.ENCRYPTION_KEY ? rotateVariables(settings) : rotateKeyFile(settings))
      await withData(({ emit }) =>
        emit(commandActor(), { action: 'encryption-key.rotated' }),
      ).catch((error) =>
        console.error(`The rotation is done, but was not recorded: ${messageOf(error)}`),
      )
    })

async function rotateVariables(settings: Settings) {
  const { key, previousKeys } = storeKeys(settings)
  if (previousKeys.every((previous) => Buffer.compare(previous, key) === 0)) {
    throw invalidSettings(
      'First set ENCRYPTION_KEY to a new key (openssl rand -hex 32) and ENCRYPTION_KEY_PREVIOUS to the old one, here and for every server.',
    )
  }
  console.log(`Re-sealed ${await reseal(storeKeys(settings))} values.`)
  console.log('Now unset ENCRYPTION_KEY_PREVIOUS. Only earlier backups still need the old key.')
}

async function rotateKeyFile(settings: Settings) {
  const { DATA_DIR } = settings
  const { main, next } = keyFilesIn(DATA_DIR)
  const store = await openStore(storeKeys(settings))
  try {
    // Two rotations at once could each retire the other's key, hence the lease. The key files may
    // have changed during the wait for it, so the settings are read again.
    await withLease(store.leases, 'rotate-key', { ttlMs: LEASE_MS }, async () => {
      if (!existsSync(next)) await refuseWhileServing(loadSettings())
      createKeyFile(next)
      console.log(`The new key is in ${next}. From now on the server may run.`)
      console.log(`Re-sealed ${await reseal(storeKeys(loadSettings()))} values.`)
      const retired = promoteNextKey(DATA_DIR)
      console.log(`The new key is now ${main}. Back it up.`)
      console.log(`The old one is ${retired}. Delete it once you keep no earlier backup.`)
    })
  } finally {
    await store.close()
  }
}

/** Once a new key file exists, every command seals with it, which that server could not open. */
async function refuseWhileServing(settings: Settings) {
  const inspection = await inspectStore(storeKeys(settings))
  if ((await inspection.runningServers().finally(inspection.close)) === 0) return
  throw new CodedError(
    'STORE_KEY_IN_USE',
    'A running server would not learn of the new key. Nothing was changed. Stop it and try again; ' +
      'it may start again as soon as the new key is made. ' +
      `One that was killed counts as running for ${KEY_USE_TTL_MS / 1000} s.`,
  )
}
