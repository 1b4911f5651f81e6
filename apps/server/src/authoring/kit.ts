import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { CodedError, messageOf } from '@workbench/common'
import { builtPath } from '../product.ts'

/** Text by relative path. */
export type Files = Record<string, string>

/** Built as one JSON file, since npm would drop a template's .gitignore from the package. */
export interface Kit {
  /** The folders of examples/templates. */
  templates: Files
  /** The declarations of the SDK and of what it imports. */
  types: Files
}

export const readKit = (): Kit => JSON.parse(readFileSync(builtPath('plugin-kit.json'), 'utf8'))

export function writeFiles(dir: string, files: Record<string, string | Uint8Array>) {
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(dir, path)), { recursive: true })
      writeFileSync(join(dir, path), text)
    }
  } catch (cause) {
    throw new CodedError('CANNOT_WRITE', `Cannot write to ${dir}: ${messageOf(cause)}`, { cause })
  }
}
