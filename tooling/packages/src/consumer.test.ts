import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { apiReport } from './api-report.ts'
import { tryOut } from './consumer.ts'
import { exampleOf } from './example.ts'
import { ROOT } from './libraries.ts'

const NAME = '@workbench/sample'
const TYPES = `interface Options {
    loud: boolean;
  }
  /** Greets. */
  export declare function greet(options?: Options): string;
  export {}`

/** A project in which a small library is installed. */
function projectWith(types) {
  const project = mkdtempSync(join(tmpdir(), 'workbench-sample-'))
  onTestFinished(() => rmSync(project, { recursive: true }))
  const dir = join(project, 'node_modules', NAME)
  mkdirSync(dir, { recursive: true })
  symlinkSync(join(ROOT, 'node_modules/@types'), join(project, 'node_modules/@types'))
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }')
  const manifest = { name: NAME, version: '1.0.0', type: 'module', exports: { '.': './index.js' } }
  for (const [file, text] of Object.entries({
    'package.json': JSON.stringify(manifest),
    'index.js': "export const greet = () => 'hello'",
    'index.d.ts': "export { greet } from './greet.js'",
    'greet.d.ts': types,
  })) {
    writeFileSync(join(dir, file), text)
  }
  return project
}

function tryReadme({ types = TYPES, call = 'greet()', output = 'hello' }) {
  const program = `import { greet } from '${NAME}'\nconsole.log(${call})`
  const readme = `~~~ts\n${program}\n~~~\n\nIt prints:\n\n~~~text\n${output}\n~~~\n`
  return tryOut(projectWith(types), NAME, exampleOf(readme))
}

test('an example passes only if it compiles and prints what its README says', async () => {
  await tryReadme({})
  await expect(tryReadme({ output: 'goodbye' })).rejects.toThrow('goodbye')
  await expect(tryReadme({ call: 'greet(1)' })).rejects.toThrow(/example\.ts.*error TS/)
})

test('declarations that need a package which was not installed fail', async () => {
  const types = `export type { Pool } from 'pg'\n${TYPES}`
  await expect(tryReadme({ types })).rejects.toThrow("Cannot find module 'pg'")
})

test('the API report holds the types that an export leads to, and no comments', () => {
  const report = apiReport(projectWith(TYPES), NAME)
  expect(report).toContain('export function greet(options?: Options): string;')
  expect(report).toContain('loud: boolean;')
  expect(report).not.toContain('Greets')
})
