import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { text as readAll } from 'node:stream/consumers'
import { CodedError, messageOf } from '@workbench/common'
import type { SettingsFile } from '@workbench/mcp-import'

const read = (file: string) =>
  readFile(file, 'utf8').catch((cause) => {
    throw new CodedError('INVALID_IMPORT', `Cannot read ${file}: ${messageOf(cause)}`)
  })

/** Claude Code and Gemini CLI record in other files that a server is off. */
function settingsFor(file: string): Omit<SettingsFile, 'text'>[] {
  const [folder, home] = [dirname(file), homedir()]
  const claude = (dir: string) =>
    ['settings.json', 'settings.local.json'].map((name) => ({ name: join(dir, '.claude', name) }))

  if (basename(file) === '.claude.json') return claude(folder)
  if (basename(file) === '.mcp.json') {
    const ofProject = { name: join(home, '.claude.json'), project: folder }
    return [...claude(folder), ...claude(home), ofProject]
  }
  if (basename(folder) !== '.gemini') return []
  return [folder, join(home, '.gemini')].map((dir) => ({
    name: join(dir, 'mcp-server-enablement.json'),
  }))
}

/** An agent's configuration file, or standard input for `-`, with the settings that belong to it. */
export async function readImport(file: string) {
  if (file === '-') return { text: await readAll(process.stdin) }
  const text = await read(file)
  const found = settingsFor(resolve(file)).filter(({ name }) => existsSync(name))
  const settings = await Promise.all(
    found.map(async (it) => ({ ...it, text: await read(it.name) })),
  )
  return { text, settings }
}
