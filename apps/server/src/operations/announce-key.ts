import { announceKey } from '@workbench/store'
import type { Command } from 'commander'
import { loadSettings } from '../config/settings.ts'
import { openData } from '../data.ts'

/**
 * Records in the database which key a long-running command seals with, so that `rotate-key` can see
 * it. That happens before the command reads its keys. In the other order, a rotation could begin
 * between the two steps without either side noticing.
 */
export function announcingKey(command: Command): Command {
  let finish: () => Promise<void>
  return command
    .hook('preAction', async () => {
      const { store } = await openData(loadSettings())
      const withdraw = await announceKey(store)
      finish = () => withdraw().then(store.close)
    })
    .hook('postAction', () => finish())
}
