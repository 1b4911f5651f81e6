import { spawnSync } from 'node:child_process'
import { relative } from 'node:path'
import { CodedError } from '@workbench/common'
import { pluginFiles } from '@workbench/registry'
import { builtPath } from '../product.ts'

const TEST_FILE = /\.test\.m?[jt]s$/

/** Runs each `node:test` file of a plugin in a process of its own. Gives the files that failed. */
export async function runTests(dir: string): Promise<string[]> {
  const files = [...(await pluginFiles(dir)).keys()]
    .filter((path) => TEST_FILE.test(path))
    .map((path) => relative(dir, path))
  if (files.length === 0) {
    throw new CodedError('NO_TESTS', `There is no *.test.ts, .js or .mjs file under ${dir}.`)
  }
  const failed: string[] = []
  for (const file of files) {
    console.log(file)
    const args = ['--test-reporter=spec', builtPath('plugin-test.js'), file]
    const { status } = spawnSync(process.execPath, args, { cwd: dir, stdio: 'inherit' })
    if (status !== 0) failed.push(file)
  }
  return failed
}
