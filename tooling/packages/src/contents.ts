import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, readManifest } from './libraries.ts'
import { run, tool } from './run.ts'

/** What publint and are-the-types-wrong say of a tarball. The libraries are ES modules only. */
export async function lintTarball(tarball: string): Promise<void> {
  await run(ROOT, tool('publint'), 'run', tarball, '--strict')
  await run(ROOT, tool('attw'), tarball, '--profile', 'esm-only', '--no-definitely-typed')
}

/** Compares an installed package with the source that it was packed from. */
export function checkContents(installed: string, source: string): void {
  const licence = (dir: string) => readFileSync(join(dir, 'LICENSE'), 'utf8')
  assert.equal(licence(installed), licence(ROOT), "Its licence is not the project's.")
  const entries = (dir: string) => Object.keys(readManifest(dir).exports)
  assert.deepEqual(
    entries(installed),
    entries(source),
    'publishConfig.exports lists other entries.',
  )
  const readme = readFileSync(join(installed, 'README.md'), 'utf8').replace(/^```.*?^```/gms, '')
  assert.doesNotMatch(readme, /\]\((?!https?:|#)/, 'Its README links to a file that is not packed.')
}
