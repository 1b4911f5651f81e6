import { announceKey } from '@workbench/store'
import type { Command } from 'commander'
import { loadSettings } from '../config/settings.ts'
import { openData } from '../data.ts'

/**
 * Lets `rotate-key` see which key a long-running command seals with. The notice goes up before the
 * command checks its keys, so a rotation cannot begin unseen between the two.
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
