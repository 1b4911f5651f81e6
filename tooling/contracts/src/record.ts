import { spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Exchange } from './exchange.ts'

/** Runs the plugins' tests and returns what their tools sent. Throws if a test fails. */
export function recordExchanges(root: string, plugins: string[]): Exchange[] {
  const directory = mkdtempSync(join(tmpdir(), 'workbench-exchanges-'))
  try {
    const vitest = join(root, 'node_modules/vitest/vitest.mjs')
    const filters = plugins.map((name) => `plugins/${name}/`)
    const { status } = spawnSync(process.execPath, [vitest, 'run', '--reporter=dot', ...filters], {
      cwd: root,
      env: { ...process.env, RECORD_EXCHANGES: directory },
      stdio: 'inherit',
    })
    if (status !== 0) throw new Error("The plugins' tests failed, so their record is incomplete.")
    return readdirSync(directory)
      .flatMap((file) => readFileSync(join(directory, file), 'utf8').trimEnd().split('\n'))
      .map((line): Exchange => JSON.parse(line))
  } finally {
    rmSync(directory, { recursive: true })
  }
}
