import assert from 'node:assert/strict'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import product from '../../../package.json' with { type: 'json' }
import type { Example } from './example.ts'
import { ROOT, readManifest } from './libraries.ts'
import { run } from './run.ts'

const compilerOptions = {
  target: 'es2023',
  lib: ['es2023', 'esnext.disposable'],
  module: 'nodenext',
  types: ['node'],
  strict: true,
}

/** Makes a stranger's project, outside the checkout, that has only these packages. */
export async function install(project: string, packages: string[]): Promise<void> {
  mkdirSync(project, { recursive: true })
  writeFileSync(join(project, 'package.json'), JSON.stringify({ type: 'module' }))
  const nodeTypes = `@types/node@${product.devDependencies['@types/node']}`
  const flags = ['--prefer-offline', '--no-audit', '--no-fund']
  await run(project, 'npm', 'install', ...flags, nodeTypes, ...packages)
}

/** Loads every entry of an installed package, then type-checks and runs the example. */
export async function tryOut(project: string, name: string, example: Example): Promise<void> {
  const entries = Object.keys(readManifest(join(project, 'node_modules', name)).exports)
  const imports = entries.map((entry) => `import '${posix.join(name, entry)}'`)
  writeFileSync(join(project, 'entries.ts'), imports.join('\n'))
  writeFileSync(join(project, 'example.ts'), example.source)
  await compile(project)
  await run(project, process.execPath, 'entries.js')
  if (example.output === undefined) return
  const printed = await run(project, process.execPath, 'example.js')
  assert.equal(printed.trimEnd(), example.output)
}

/** Our declarations are checked too, which shows up types that a package needs and does not bring. */
async function compile(project: string): Promise<void> {
  const config = { compilerOptions, files: ['entries.ts', 'example.ts'] }
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify(config))
  await run(project, join(ROOT, 'node_modules/.bin/tsc')).catch((error: Error) => {
    const errors = error.message.split('\n').filter((line) => line.includes('error TS'))
    const ours = errors.filter((line) => !/^node_modules\/(?!@workbench\/)/.test(line))
    if (errors.length === 0) throw error
    if (ours.length > 0) throw new Error(ours.join('\n'))
  })
}
