import { createEgress } from '@workbench/egress'
import { Command } from 'commander'
import { loadBridgeSettings } from '../config/bridge-settings.ts'

export const stdioCommand = () =>
  new Command('stdio')
    .description('Bridge a stdio-only client to a running workbench, with WORKBENCH_API_KEY')
    .option('--url <url>', 'its address, or a path such as /mcp?expose=github or /mcp/<name>')
    .action(async (flags: { url?: string }) => {
      const { url, key, proxy } = loadBridgeSettings(flags.url)
      // Loaded here, so that the other commands start quickly.
      const { bridgeStdio } = await import('../stdio/bridge.ts')
      const { trusted } = createEgress({ proxy })
      await bridgeStdio({
        url,
        key,
        input: process.stdin,
        output: process.stdout,
        warn: (message) => console.error(`workbench: ${message}`),
        // Raw, so that a stream may be long and silent.
        fetch: (target, init) => trusted(target, { ...init, raw: true }),
      })
    })
