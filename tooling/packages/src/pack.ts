import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import pLimit from 'p-limit'
import product from '../../../package.json' with { type: 'json' }
import { libraryDir, readManifest } from './libraries.ts'
import { run } from './run.ts'

export function tarballOf(name: string, directory: string): string {
  return join(directory, `workbench-${name}-${readManifest(libraryDir(name)).version}.tgz`)
}

/** With pnpm, since npm would leave `workspace:` ranges and the exports of source in place. */
export async function pack(names: string[], directory: string): Promise<void> {
  const pnpm = ['--yes', '--prefer-offline', product.packageManager]
  await pLimit(availableParallelism()).map(names, (name) =>
    run(libraryDir(name), 'npx', ...pnpm, 'pack', '--out', tarballOf(name, directory)),
  )
}
