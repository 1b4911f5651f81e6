import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { writeFiles } from '@workbench/fixtures/workbench'
import { onTestFinished } from 'vitest'
import { thisMachine } from '../src/machine.ts'

const ADDRESSES = { 'git.company.example': ['10.1.2.3'] }

/** A scratch home with these files, and its project `shop` as the current directory. No name is looked up. */
export function scratchMachine(files = {}, place = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'import-')))
  onTestFinished(() => rmSync(home, { recursive: true }))
  const cwd = join(home, 'shop')
  mkdirSync(cwd)
  writeFiles(home, files)
  return {
    ...thisMachine({ env: {}, home, cwd, platform: 'linux', ...place }),
    addressesOf: async (host) => ADDRESSES[host] ?? ['8.8.8.8'],
  }
}
