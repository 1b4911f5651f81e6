// Compiles the library in the working directory into its dist/, with declarations. Packing runs it.
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './run.mjs'

const tsc = join(root, 'node_modules/typescript/bin/tsc')
rmSync('dist', { recursive: true, force: true })
execFileSync(process.execPath, [tsc], { stdio: 'inherit' })

// tsc leaves `./x.ts` in declarations, which tools other than itself fail to follow.
for (const name of readdirSync('dist', { recursive: true })) {
  if (!name.endsWith('.d.ts')) continue
  const file = join('dist', name)
  const relativeImport = /((?:from |import\()['"]\.{1,2}\/[^'"]*)\.ts(?=['"])/g
  writeFileSync(file, readFileSync(file, 'utf8').replace(relativeImport, '$1.js'))
}
