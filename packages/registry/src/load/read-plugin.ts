import { readFile, stat } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { isRecord, messageOf } from '@workbench/common'
import { type Integration, validateManifest } from '@workbench/plugin-sdk'
import { collectTools } from '../collect-tools.ts'
import { attachOrigins } from '../hosts/origins.ts'
import { failed, type Loaded, type Logo, locate, type Plugin, type Problem } from '../plugin.ts'
import type { Importer } from './importer.ts'

const MAX_LOGO_BYTES = 1024 * 1024
const LOGO_TYPES = new Map([
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.gif', 'image/gif'],
  ['.webp', 'image/webp'],
  ['.ico', 'image/x-icon'],
])

/** Where a plugin's files are. */
export interface Layout {
  name: string
  /** Its directory as it was named, which may be a link. */
  source: string
  /** Its directory's real path. */
  dir: string
  manifestFile: string
  toolsFile?: string
}

/** Imports a plugin's manifest and tools, and checks them. Rejects with what its code throws. */
export async function readPlugin(
  { name, source, dir, manifestFile, toolsFile }: Layout,
  importer: Importer,
  findOrigins: (integration: Integration) => string[],
): Promise<Loaded> {
  const manifest = defaultExport(await importer.import(manifestFile))
  if (manifest === undefined) {
    return failed(name, manifestFile, 'No default export. Write `export default { name, … }`.')
  }
  const checked = validateManifest(manifest)
  const { integration } = checked
  const problems = locate(checked.problems, name, manifestFile)
  const report = (problem: Omit<Problem, 'plugin'>) => problems.push({ ...problem, plugin: name })
  if (!integration) return { plugins: [], problems }
  if (integration.name !== name) {
    const message = `Must equal the directory's name, "${name}", but is "${integration.name}".`
    report({ severity: 'error', file: manifestFile, field: 'name', message })
    return { plugins: [], problems }
  }

  const exports = toolsFile && (await importer.import(toolsFile))
  const found = collectTools(isRecord(exports) || Array.isArray(exports) ? exports : {}, name)
  const file = toolsFile ?? join(dir, 'tools')
  problems.push(...locate(found.problems, name, file))
  if (found.tools.length === 0 && found.problems.length === 0) {
    const message = 'No tools were found. Export each one by name from tools/index.ts.'
    report({ severity: 'warning', file, message })
  }

  const aboutHosts = attachOrigins(integration, findOrigins)
  problems.push(...locate(aboutHosts, name, manifestFile))

  const plugin: Plugin = { integration, tools: found.tools, source }
  try {
    if (integration.logo) plugin.logo = await readLogo(join(dir, integration.logo))
  } catch (error) {
    const message = `The logo is not used: ${messageOf(error)}`
    report({ severity: 'warning', file: manifestFile, field: 'logo', message })
  }
  return { plugins: [plugin], problems }
}

/** A module's default export, or the whole of `module.exports` for CommonJS. */
function defaultExport(exports: unknown): unknown {
  if (!isRecord(exports)) return exports
  return exports.default ?? (exports.__esModule ? undefined : exports)
}

async function readLogo(file: string): Promise<Logo> {
  const type = LOGO_TYPES.get(extname(file).toLowerCase())
  if (!type) throw new Error(`its name must end in one of ${[...LOGO_TYPES.keys()].join(' ')}`)
  if ((await stat(file)).size > MAX_LOGO_BYTES) throw new Error('it is larger than 1 MiB')
  return { type, bytes: await readFile(file) }
}
