import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs'
import { basename, sep } from 'node:path'
import { CodedError } from '@workbench/common'
import { FILES_PLUGIN } from '@workbench/files'
import type { AuthConfig } from '@workbench/plugin-sdk'
import { pluginFromValues } from '@workbench/registry'
import { checkPlugin } from './check.ts'
import { type Files, readKit, writeFiles } from './kit.ts'
import { syncPlugin } from './sync.ts'

/** Writes a working plugin into `dir`, which gives it its name. A refusal writes nothing. */
export async function newPlugin(dir: string, mode: AuthConfig['type'], dataDir: string) {
  await requireUsableDirectory(dir)
  writePlugin(dir, dataDir, mode === 'none' ? [mode] : ['api', mode])
}

export async function requireUsableDirectory(dir: string) {
  if (existsSync(dir) && !(statSync(dir).isDirectory() && readdirSync(dir).length === 0)) {
    throw new CodedError('NOT_EMPTY', `${dir} exists and is not an empty directory. Name another.`)
  }
  await requireUsableName(basename(dir))
}

/** Writes what every plugin has, then these folders of the templates, and then its `own` files. */
export function writePlugin(
  dir: string,
  dataDir: string,
  folders: string[],
  own: Record<string, string | Uint8Array> = {},
) {
  // Before the server's first start, a plugin must not leave this directory open to others.
  if (dir.startsWith(dataDir + sep)) mkdirSync(dataDir, { recursive: true, mode: 0o700 })
  writeFiles(dir, { ...render(basename(dir), ['project', ...folders]), ...own })
  syncPlugin(dir)
}

async function requireUsableName(name: string) {
  const manifest = { name, version: '0', auth: { type: 'none' } }
  const { problems } = await checkPlugin(pluginFromValues({ manifest, tools: [], source: name }))
  // An existing plugin of this name loads, but a new one should not hide the built-in tools.
  const reason =
    name === FILES_PLUGIN
      ? 'That name is reserved for the built-in tools for files.'
      : problems.find(({ field }) => field === 'name')?.message
  if (!reason) return
  const message = `The directory's name, "${name}", would be the plugin's. ${reason}`
  throw new CodedError('BAD_PLUGIN_NAME', message)
}

/** Lays the folders over one another. Where two have a file, as with the README, it is joined. */
function render(name: string, folders: string[]): Files {
  const snakeCase = name.replaceAll('-', '_')
  const forms: Record<string, string> = {
    'my-plugin': name,
    my_plugin: snakeCase,
    MY_PLUGIN: snakeCase.toUpperCase(),
    'My plugin': name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]/g, ' '),
  }
  const placeholder = new RegExp(Object.keys(forms).join('|'), 'g')
  const templates = Object.entries(readKit().templates)
  const files: Files = {}
  for (const folder of folders) {
    for (const [source, template] of templates) {
      if (!source.startsWith(`${folder}/`)) continue
      const path = source.slice(folder.length + 1)
      const text = template.replace(placeholder, (form) => forms[form] ?? form)
      files[path] = files[path] ? `${files[path]}\n${text}` : text
    }
  }
  return files
}
