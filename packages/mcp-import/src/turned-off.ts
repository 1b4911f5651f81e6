import { CodedError, isRecord } from '@workbench/common'

const MAX_URL_PATTERNS = 200

/** Gives the setting that turns a server off, if one does. */
export type Switch = (name: string, url: string) => string | undefined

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

/** VS Code writes a path as one key with dots in it. */
const at = (settings: unknown, path: string) =>
  child(settings, path) ?? path.split('.').reduce(child, settings)

const normal = (name: string) => name.trim().toLowerCase()
const strings = (items: unknown[]) => items.filter((item) => typeof item === 'string')

/** A list's items are names, or Claude Code's `{serverName}` and `{serverUrl}`. */
function readList(value: unknown) {
  const items: unknown[] = Array.isArray(value) ? value : []
  const names = new Set(strings(items.map((it) => child(it, 'serverName') ?? it)).map(normal))
  const urls = strings(items.map((it) => child(it, 'serverUrl')))
  if (urls.length > MAX_URL_PATTERNS) {
    const message = `It has more than the limit of ${MAX_URL_PATTERNS} "serverUrl" patterns.`
    throw new CodedError('INVALID_IMPORT', message)
  }
  const patterns = urls.map((url) => url.split(/\*+/))
  return {
    isEmpty: items.length === 0,
    hasPatterns: patterns.length > 0,
    hasName: (name: string) => names.has(normal(name)),
    hasUrl: (url: string) => patterns.some((parts) => matches(parts, url)),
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

/** The switches in one object of settings. Nearly every project's has none. */
export function switchesIn(settings: unknown): Switch[] {
  const switches: Switch[] = []
  function add(setting: string, isOff: (name: string, url: string) => boolean) {
    switches.push((name, url) => (isOff(name, url) ? setting : undefined))
  }

  for (const [path, off] of Object.entries(ALL_OFF)) {
    if (at(settings, path) === off) add(path, () => true)
  }
  for (const path of DENY_LISTS) {
    const list = readList(at(settings, path))
    if (!list.isEmpty) add(path, (name, url) => list.hasName(name) || list.hasUrl(url))
  }
  for (const path of ALLOW_LISTS) {
    const list = readList(at(settings, path))
    if (!list.isEmpty) add(path, (name) => !list.hasName(name))
  }
  // In Claude Code an empty list allows nothing, and one with URL patterns goes by those alone.
  const allowed = at(settings, 'allowedMcpServers')
  if (Array.isArray(allowed)) {
    const list = readList(allowed)
    add('allowedMcpServers', (name, url) =>
      list.hasPatterns ? !list.hasUrl(url) : !list.hasName(name),
    )
  }
  const denied = readList(at(settings, 'permissions.deny'))
  if (!denied.isEmpty) {
    add('permissions.deny', (name) => [`mcp__${name}`, `mcp__${name}__*`].some(denied.hasName))
  }
  return switches
}

/** Gemini CLI's mcp-server-enablement.json, which is `{"<name>": {"enabled": false}}`. */
export const enablementSwitch =
  (enablement: unknown): Switch =>
  (name) =>
    child(child(enablement, normal(name)), 'enabled') === false ? 'enabled: false' : undefined
