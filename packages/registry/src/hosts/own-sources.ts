import { readFileSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import type { Integration } from '@workbench/plugin-sdk'
import { findOrigins } from './origins.ts'
import { readStrings } from './strings.ts'

const SOURCE_FILE = /\.([cm]?[jt]s|json)$/
/** Its URLs are about the package, and are not ones that it calls. */
const PACKAGE_FILE = /[/\\]package\.json$/
const ENDINGS = ['', '.ts', '.js', '.mjs', '/index.ts', '/index.js', '/index.mjs']

/** The `writtenOrigins` of a plugin that imported these files as it loaded. */
export const originsInFiles = (integration: Integration, imported: string[]) =>
  findOrigins(integration, ownSources(imported))

/**
 * The text of these files, and of each source file that they name by a relative path, since a
 * handler may import or read that later. Tests and notes that nothing names are left out.
 */
function ownSources(imported: string[]): string[] {
  const files = new Set(imported)
  const sources: string[] = []
  for (const file of files) {
    if (PACKAGE_FILE.test(file)) continue
    const source = readFileSync(file, 'utf8')
    sources.push(source)
    for (const text of readStrings([source]).all.flat()) {
      if (typeof text !== 'string' || !/^\.\.?\/[\w./-]+$|^[\w./-]+\.json$/.test(text)) continue
      const path = resolve(dirname(file), text)
      const found = [...ENDINGS.map((it) => path + it), path.replace(/js$/, 'ts')].find(isSource)
      if (found) files.add(found)
    }
  }
  return sources
}

function isSource(path: string): boolean {
  try {
    return SOURCE_FILE.test(path) && statSync(path).isFile()
  } catch {
    return false
  }
}
