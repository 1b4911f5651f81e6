import { Command } from 'commander'

export const doctorCommand = () =>
  new Command('doctor')
    .description('Check settings, database, key, Chromium, plugins and OAuth apps. Changes nothing')
    .action(async () => {
      // Loaded here, so that the other commands start quickly.
      const { examine } = await import('./examine.ts')
      await examine()
    })
