import { type Change, createRecorder } from '@workbench/activity'
import type { User } from '@workbench/store'
import type { Data } from '../data.ts'

const COMMAND_LINE = { id: 'cli', name: 'Command line' }

/** Records what a command has changed: in `owner`'s activity, or else for admins alone. */
export async function recordCommand(
  { store }: Pick<Data, 'store'>,
  change: Omit<Change, 'actor' | 'door'>,
  owner?: Pick<User, 'id' | 'email'>,
): Promise<void> {
  // Standard output is the command's own, and a script may be reading a key from it.
  const log = new console.Console(process.stderr)
  const recorder = createRecorder({ store: store.activity, log })
  const actor = { userId: owner?.id, email: owner?.email, agent: COMMAND_LINE }
  await recorder.recordChange({ ...change, actor, door: 'cli' })
  await recorder.close()
}
