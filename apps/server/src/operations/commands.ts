import { Command } from 'commander'
import { loadBridgeSettings } from '../config/bridge-settings.ts'
import { backupCommand } from './backup-command.ts'
import { rotateKeyCommand } from './rotate-key-command.ts'
import { serviceCommand } from './service-command.ts'

const stdioCommand = () =>
  new Command('stdio')
    .description('Bridge a stdio-only client to a running workbench, with WORKBENCH_API_KEY')
    .option('--url <url>', 'its address, or a path such as /mcp?expose=github or /mcp/<name>')
    .action(async (flags: { url?: string }) => {
      const settings = loadBridgeSettings(flags.url)
      // Loaded here, so that the other commands start quickly.
      const { bridgeStdio } = await import('../stdio/bridge.ts')
      await bridgeStdio({
        ...settings,
        input: process.stdin,
        output: process.stdout,
        warn: (message) => console.error(`workbench: ${message}`),
      })
    })

const doctorCommand = () =>
  new Command('doctor')
    .description('Check settings, database, key, Chromium, plugins and OAuth apps. Changes nothing')
    .action(async () => {
      // Loaded here, so that the other commands start quickly.
      const { examine } = await import('./doctor/examine.ts')
      await examine()
    })

export const operationsCommands = () => [
  stdioCommand(),
  serviceCommand(),
  doctorCommand(),
  backupCommand(),
  rotateKeyCommand(),
]
