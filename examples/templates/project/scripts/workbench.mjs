// Runs the workbench that last wrote .sdk/, which need not be on PATH, or else the one that is.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'

const record = new URL('../.sdk/workbench-path', import.meta.url)
const recorded = existsSync(record) ? readFileSync(record, 'utf8') : ''
const [command, ...args] = existsSync(recorded) ? [process.execPath, recorded] : ['workbench']

const { status, error } = spawnSync(command, [...args, ...process.argv.slice(2)], {
  stdio: 'inherit',
})
if (error)
  console.error('workbench was not found. Run its `plugin sync` command in this directory.')
process.exitCode = status ?? 1
