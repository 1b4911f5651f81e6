import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as sdk from '@workbench/plugin-sdk'
import * as testing from '@workbench/plugin-sdk/testing'
import * as zod from 'zod'

/** What a plugin may import without installing it. Its own zod, if it has one, comes first. */
export function hostModules(dir: string): Record<string, unknown> {
  return {
    '@workbench/plugin-sdk': sdk,
    '@workbench/plugin-sdk/testing': testing,
    ...(!hasOwnZod(dir) && { zod, 'zod/v4': zod }),
  }
}

/** More that it may import. They are large, so each loads only when a plugin imports it. */
export const LAZY_MODULES = new Map<string, () => Promise<unknown>>([
  ['@workbench/api-tools', () => import('@workbench/api-tools')],
  ['@workbench/site-tools', () => import('@workbench/site-tools')],
])

function hasOwnZod(dir: string): boolean {
  if (existsSync(join(dir, 'node_modules', 'zod'))) return true
  return dirname(dir) !== dir && !doesWithoutZod(dir) && hasOwnZod(dirname(dir))
}

/** A zod above a package that does not ask for one is someone else's, and of any version. */
function doesWithoutZod(dir: string): boolean {
  const file = join(dir, 'package.json')
  return existsSync(file) && !readFileSync(file, 'utf8').includes('"zod"')
}
