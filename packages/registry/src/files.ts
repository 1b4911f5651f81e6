import type { Stats } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'

const SKIPPED_DIRECTORY = /^\.|^node_modules$/
/** Editors keep these beside a file while it is open. */
const SKIPPED_FILE = /^\..*\.sw.$|^#.*#$|~$|^\.DS_Store$/

/**
 * The files that an author wrote under `dir`, by path, following links. `node_modules` and
 * directories that start with a dot are left out, as is whatever is missing or cannot be read.
 */
export async function pluginFiles(dir: string): Promise<Map<string, Stats>> {
  const files = new Map<string, Stats>()

  async function visit(parent: string, ancestors: Stats[]) {
    const names = await readdir(parent).catch(() => [])
    for (const name of names.sort()) {
      const path = join(parent, name)
      const entry = await stat(path).catch(() => undefined)
      if (entry?.isFile() && !SKIPPED_FILE.test(name)) files.set(path, entry)
      if (!entry?.isDirectory() || SKIPPED_DIRECTORY.test(name)) continue
      const isCycle = ancestors.some(({ dev, ino }) => dev === entry.dev && ino === entry.ino)
      if (!isCycle) await visit(path, [...ancestors, entry])
    }
  }

  const root = await stat(dir).catch(() => undefined)
  if (root) await visit(dir, [root])
  return files
}
