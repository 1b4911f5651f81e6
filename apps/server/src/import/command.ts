import { importServers } from '@workbench/mcp-import'
import { Command } from 'commander'
import { commandActor } from '../activity/actors.ts'
import { withRemote } from '../remote/with-remote.ts'
import { readImport } from './files.ts'

export const importCommand = () =>
  new Command('import')
    .argument('<file>')
    .description("Add the servers in an agent's JSON configuration (- reads stdin)")
    .action(async (file: string) => {
      const files = { ...(await readImport(file)), shared: true }
      await withRemote(async (remote) => {
        const { added, skipped } = await importServers(remote.servers, commandActor(), files)
        for (const { name, note = '' } of added) {
          console.log(`Added ${name}. ${note}`.trim())
        }
        for (const { label, reason } of skipped) console.log(`Skipped ${label}: ${reason}`)
      })
    })
