import { Console } from 'node:console'
import { accessSync, constants, existsSync, mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { createRecorder, type Recorder } from '@workbench/activity'
import { createKeys, type Keys } from '@workbench/agent-auth'
import { type Logger, messageOf } from '@workbench/common'
import { removeHomes } from '@workbench/local-mcp'
import { createUsers, type Users } from '@workbench/people'
import { openStore, type Store } from '@workbench/store'
import { type EmitChange, recordChanges } from './activity/changes.ts'
import { invalidSettings } from './config/fields.ts'
import { isPostgres, type Settings } from './config/settings.ts'
import { storeKeys } from './config/store-keys.ts'
import { homesIn } from './local/homes.ts'

/** What the server and the other commands share: the database, its users, their keys, and the activity record. */
export interface Data {
  store: Store
  users: Users
  keys: Keys
  recorder: Recorder
  emit: EmitChange
}

export async function openData(settings: Settings, log?: Logger): Promise<Data> {
  if (!isPostgres(settings.DATABASE_URL)) createDataDir(settings.DATA_DIR)
  const store = await openStore({
    ...storeKeys(settings),
    onError: (error) => log?.warn({ reason: messageOf(error) }, 'A database connection failed'),
  })
  // A command has no log. Its standard output is its own, and a script may be reading a key from it.
  const problems = log ?? new Console(process.stderr)
  const recorder = createRecorder({ store: store.activity, log: problems })
  const emit = recordChanges({ recorder, users: store.users, log: problems })
  const onRemoved = (id: string) => removeHomes(homesIn(settings.DATA_DIR), id)
  const users = createUsers({ store: store.users, emit, onRemoved })
  await users.ensureOwner(settings.OWNER_EMAIL)
  return { store, users, keys: createKeys({ store: store.keys, emit }), recorder, emit }
}

function createDataDir(path: string) {
  try {
    // A recursive mkdir reports a read-only disk as a missing file.
    let parent = path
    while (!existsSync(parent)) parent = dirname(parent)
    if (parent !== path) accessSync(parent, constants.W_OK)
    mkdirSync(path, { recursive: true, mode: 0o700 })
  } catch (cause) {
    throw invalidSettings(`DATA_DIR: Cannot create it: ${messageOf(cause)}`)
  }
}
