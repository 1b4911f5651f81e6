import { Command } from 'commander'
import type { ImportFlags } from './run.ts'

export const importCommand = () =>
  new Command('import')
    .description('Add the servers that your agents have, after showing them')
    .argument(
      '[file]',
      "one configuration, in JSON or TOML (- reads stdin; default: every agent's)",
    )
    .option('-y, --yes', 'add them without asking')
    .option('--dry-run', 'show what would be added, and stop')
    .option('--switch', 'then point those agents at workbench, in place of the moved entries')
    .option('--user <email>', 'whose servers they become (default: the first admin)')
    .option('--shared', "offer them to everyone; keys stay that one person's")
    .option('--unconfined', 'let a command that cannot work in a sandbox run without one')
    .action(async (file: string | undefined, flags: ImportFlags) => {
      // Loaded here, so that the other commands start quickly.
      const { runImport } = await import('./run.ts')
      await runImport(file, flags)
    })
