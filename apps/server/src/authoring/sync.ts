import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { CodedError } from '@workbench/common'
import { builtPath } from '../product.ts'
import { readKit, writeFiles } from './kit.ts'

/** Writes `.sdk/`: types for an editor, and where the plugin's npm scripts find this workbench. */
export function syncPlugin(dir: string) {
  if (!hasManifest(dir)) {
    throw new CodedError('NOT_A_PLUGIN', `${dir} has no manifest.ts. Name a plugin's directory.`)
  }
  const sdk = join(dir, '.sdk')
  rmSync(sdk, { recursive: true, force: true })
  writeFiles(sdk, {
    ...readKit().types,
    '.gitignore': '*\n',
    'package.json': '{ "type": "module" }\n',
    'workbench-path': builtPath('workbench.js'),
  })
}

const hasManifest = (dir: string) =>
  ['ts', 'js', 'mjs'].some((extension) => existsSync(join(dir, `manifest.${extension}`)))
