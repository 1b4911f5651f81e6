import assert from 'node:assert/strict'
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import pLimit from 'p-limit'
import { apiReport } from './api-report.ts'
import { install, tryOut } from './consumer.ts'
import { checkContents, lintTarball } from './contents.ts'
import { exampleOf } from './example.ts'
import { librariesAmong, libraryDir, selectLibraries, withDependencies } from './libraries.ts'
import { pack, tarballOf } from './pack.ts'

const EXAMPLE_MUST_RUN = [
  'api-tools',
  'auth-apikey',
  'auth-cookie',
  'auth-oauth',
  'cdp-guard',
  'mcp-signins',
  'plugin-sdk',
  'reconnect-runner',
  'registry',
  'site-tools',
]

const { values, positionals } = parseArgs({
  options: { update: { type: 'boolean' } },
  allowPositionals: true,
})
const names = selectLibraries(positionals)
const scratch = mkdtempSync(join(tmpdir(), 'workbench-packages-'))

const readExample = (name: string) =>
  exampleOf(readFileSync(join(libraryDir(name), 'README.md'), 'utf8'))
const librariesFor = (name: string) =>
  withDependencies([name, ...librariesAmong(readExample(name).imports)])

function compareApi(name: string, report: string): void {
  const file = join(libraryDir(name), 'api.txt')
  if (values.update) writeFileSync(file, report)
  try {
    assert.equal(report, existsSync(file) ? readFileSync(file, 'utf8') : '')
  } catch (error) {
    const next = `If no caller breaks, record it: npm run check:packages -- --update ${name}`
    throw new Error(`Its public API differs from api.txt. ${next}\n${error}`)
  }
}

async function check(name: string): Promise<string> {
  const example = readExample(name)
  const runs = example.output !== undefined
  assert(runs || !EXAMPLE_MUST_RUN.includes(name), 'No text block says what its example prints.')
  await lintTarball(tarballOf(name, scratch))

  const project = join(scratch, name)
  const packageName = `@workbench/${name}`
  const tarballs = librariesFor(name).map((library) => tarballOf(library, scratch))
  const others = example.imports.filter((specifier) => !specifier.startsWith('@workbench/'))
  await install(project, [...tarballs, ...others])
  checkContents(join(project, 'node_modules', packageName), libraryDir(name))
  await tryOut(project, packageName, example)
  compareApi(name, apiReport(project, packageName))
  return runs ? 'example run' : 'example type-checked'
}

try {
  await pack([...new Set(names.flatMap(librariesFor))], scratch)
  let failed = 0
  await pLimit(availableParallelism()).map(names, async (name) => {
    try {
      console.log(`ok    ${name}: ${await check(name)}`)
    } catch (error) {
      failed += 1
      console.log(`FAIL  ${name}: ${error}`)
    }
  })
  console.log(`${names.length - failed} passed, ${failed} failed`)
  process.exitCode = failed > 0 ? 1 : 0
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
