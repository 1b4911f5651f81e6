import { isRecord } from '@workbench/common'
import { invalidFile } from '../errors.ts'

const MAX_URL_PATTERNS = 200

/** A server as its entry names it, with either a URL or a command line. */
export interface Named {
  name: string
  url?: string
  words?: string[]
}

/** Gives the setting that turns a server off, or some of its tools, if one does. */
export type Switch = (server: Named) => string | undefined

/** Lists of the servers that are off: Claude Code's, then Gemini CLI's new and old. */
const DENY_LISTS = [
  'disabledMcpServers',
  'disabledMcpjsonServers',
  'deniedMcpServers',
  'mcp.excluded',
  'excludeMCPServers',
]
/** Gemini CLI's lists of the only servers that are on. It ignores an empty one. */
const ALLOW_LISTS = ['mcp.allowed', 'allowMCPServers']
/** Settings that turn every server off, in Gemini CLI and VS Code. */
const ALL_OFF = { 'admin.mcp.enabled': false, 'chat.mcp.enabled': false, 'chat.mcp.access': 'none' }

export const child = (value: unknown, key: string) => (isRecord(value) ? value[key] : undefined)

export const entriesOf = (value: unknown) => (isRecord(value) ? Object.entries(value) : [])

/** VS Code writes a path as one key with dots in it. */
const at = (settings: unknown, path: string) =>
  child(settings, path) ?? path.split('.').reduce(child, settings)

const normal = (name: string) => name.trim().toLowerCase()
const strings = (items: unknown[]) => items.filter((item) => typeof item === 'string')

/** A list's items are names, or Claude Code's `{serverName}`, `{serverUrl}` and `{serverCommand}`. */
function readList(value: unknown) {
  const items: unknown[] = Array.isArray(value) ? value : []
  const names = new Set(strings(items.map((it) => child(it, 'serverName') ?? it)).map(normal))
  const urls = strings(items.map((it) => child(it, 'serverUrl')))
  if (urls.length > MAX_URL_PATTERNS) {
    throw invalidFile(`It has more than the limit of ${MAX_URL_PATTERNS} "serverUrl" patterns.`)
  }
  const patterns = urls.map((url) => url.split(/\*+/))
  const lines = items.map((it) => child(it, 'serverCommand')).filter(Array.isArray)
  const commands = new Set(lines.map((words) => strings(words).join('\0')))
  return {
    isEmpty: items.length === 0,
    hasName: ({ name }: Named) => names.has(normal(name)),
    /** Whether it lists any address of that server's sort: a URL, or a command. */
    hasAddresses: ({ url }: Named) => (url ? patterns.length : commands.size) > 0,
    hasAddress: ({ url, words = [] }: Named) =>
      url ? patterns.some((parts) => matches(parts, url)) : commands.has(words.join('\0')),
  }
}

/** Whether `text` is `parts` with anything between them. */
function matches([first = '', ...rest]: string[], text: string): boolean {
  const last = rest.pop()
  if (last === undefined) return text === first
  let from = first.length
  for (const part of rest) {
    const found = text.indexOf(part, from)
    if (found < 0) return false
    from = found + part.length
  }
  return text.startsWith(first) && text.endsWith(last) && from <= text.length - last.length
}

/** Claude Code denies `mcp__<server>` or `mcp__<server>__<tool>`, and spells odd characters as `_`. */
function deniedByClaude(settings: unknown): Set<string> {
  const rules = at(settings, 'permissions.deny')
  const names = strings(Array.isArray(rules) ? rules : []).map((rule) => rule.split('__'))
  return new Set(names.filter(([first]) => first === 'mcp').map(([, name = '']) => normal(name)))
}

/** opencode names a tool `<server>_<tool>`, and turns it off by that name or by a pattern. */
function deniedByOpencode(settings: unknown, path: string): string[] {
  const rules = entriesOf(child(settings, path))
  return rules.filter(([, rule]) => rule === false || rule === 'deny').map(([name]) => name)
}

/** The switches in one object of settings. Nearly every project's has none. */
export function switchesIn(settings: unknown): Switch[] {
  const switches: Switch[] = []
  function add(setting: string, isOff: (server: Named) => boolean) {
    switches.push((server) => (isOff(server) ? setting : undefined))
  }

  for (const [path, off] of Object.entries(ALL_OFF)) {
    if (at(settings, path) === off) add(path, () => true)
  }
  for (const path of DENY_LISTS) {
    const list = readList(at(settings, path))
    if (!list.isEmpty) add(path, (server) => list.hasName(server) || list.hasAddress(server))
  }
  for (const path of ALLOW_LISTS) {
    const list = readList(at(settings, path))
    if (!list.isEmpty) add(path, (server) => !list.hasName(server))
  }
  // In Claude Code an empty list allows nothing, and one with addresses goes by those alone.
  const allowed = at(settings, 'allowedMcpServers')
  if (Array.isArray(allowed)) {
    const list = readList(allowed)
    add('allowedMcpServers', (it) => !(list.hasAddresses(it) ? list.hasAddress : list.hasName)(it))
  }
  const denied = deniedByClaude(settings)
  if (denied.size > 0) {
    const spelled = ({ name }: Named) => normal(name).replace(/[^\w-]/g, '_')
    add('permissions.deny', (it) => denied.has('*') || denied.has(spelled(it)))
  }
  for (const path of ['tools', 'permission']) {
    const tools = deniedByOpencode(settings, path)
    if (tools.length === 0) continue
    add(path, ({ name }) => tools.some((it) => it.startsWith(`${name}_`) || it === `${name}*`))
  }
  return switches
}

/** Gemini CLI's mcp-server-enablement.json, which is `{"<name>": {"enabled": false}}`. */
export const enablementSwitch =
  (enablement: unknown): Switch =>
  ({ name }) =>
    [name, normal(name)].some((it) => child(child(enablement, it), 'enabled') === false)
      ? 'enabled: false'
      : undefined
