import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, sep } from 'node:path'
import type { Files, Kit } from '../src/authoring/kit.ts'

/** Gathers what `plugin new` and `plugin sync` write. `root` is the repository's. */
export function buildPluginKit(root: string): Kit {
  const zod = join(root, 'packages/plugin-sdk/node_modules/zod')
  return {
    templates: filesIn(join(root, 'examples/templates')),
    types: {
      ...declarationsOf(root, 'plugin-sdk'),
      ...declarationsOf(root, 'common'),
      ...declarationsOf(root, 'api-tools'),
      ...declarationsOf(root, 'site-tools'),
      ...filesIn(zod, 'zod/', /^(LICENSE|index\.d\.ts|v4\/(classic|core|locales)\/.*\.d\.ts)$/),
    },
  }
}

function declarationsOf(root: string, name: string): Files {
  const outDir = mkdtempSync(join(tmpdir(), 'workbench-types-'))
  const tsc = join(root, 'node_modules/typescript/bin/tsc')
  const flags = ['--emitDeclarationOnly', '--noCheck', '--outDir', outDir]
  try {
    execFileSync(process.execPath, [tsc, '-p', join(root, 'packages', name), ...flags], {
      stdio: 'inherit',
    })
    return filesIn(outDir, `${name}/`)
  } finally {
    rmSync(outDir, { recursive: true })
  }
}

function filesIn(dir: string, prefix = '', wanted = /./): Files {
  const paths = readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => wanted.test(path) && statSync(join(dir, path)).isFile())
  return Object.fromEntries(
    paths.map((path) => [prefix + path, readFileSync(join(dir, path), 'utf8')]),
  )
}
