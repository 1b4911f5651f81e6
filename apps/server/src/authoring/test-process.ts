// The entry of a process that `plugin test` starts. node:test reports, and sets the exit code.
import { importPluginFile } from '@workbench/registry'

const [file = ''] = process.argv.slice(2)
await importPluginFile(process.cwd(), file)
