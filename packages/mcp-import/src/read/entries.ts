import { isCodedError } from '@workbench/common'
import type { Client } from '../clients.ts'
import { invalidFile } from '../errors.ts'
import { parseConfig } from './parse.ts'
import { child, enablementSwitch, entriesOf, type Switch, switchesIn } from './turned-off.ts'

const MAX_ENTRIES = 1000
const MAX_SWITCHES = 1000
/** Where a file lists servers. Codex's is `mcp_servers`, and Zed's `context_servers`. */
const GROUPS = ['mcpServers', 'servers', 'mcp_servers', 'context_servers', 'amp.mcpServers']

/** Another file of the same agent, which may turn servers off. */
export interface SettingsFile {
  name: string
  text: string
}

/** An agent's configuration. Text that was pasted or piped in has nothing else. */
export interface Source {
  text: string
  path?: string
  client?: Client
  /** The directory of the project that the file is for. A file for all projects has none. */
  project?: string
  settings?: SettingsFile[]
}

/** One entry in a source. */
export interface Listed {
  source: Source
  /** The keys that lead to the object that lists it. */
  group: string[]
  /** The file's name for it. An entry that stands alone has none. */
  label?: string
  fields: unknown
  project?: string
  /** VS Code's `inputs`, by id. */
  inputs: Map<unknown, unknown>
  switches: Switch[]
}

/** Where an entry stands in its file. */
export type Member = Pick<Listed, 'group' | 'label'>

const isServer = (value: unknown) =>
  ['url', 'httpUrl', 'serverUrl', 'command'].some((key) => {
    const field = child(value, key)
    return typeof field === 'string' || Array.isArray(field)
  })

function serversIn(root: unknown, path: string[]) {
  const groups = GROUPS.map((name) => [...path, name])
  return groups.flatMap((group) =>
    entriesOf(group.reduce(child, root)).map(([label, fields]) => ({ group, label, fields })),
  )
}

/** The servers right under an object that may also hold other things. */
const serversAmong = (root: unknown, group: string[]) =>
  entriesOf(group.reduce(child, root))
    .filter(([, fields]) => isServer(fields))
    .map(([label, fields]) => ({ group, label, fields }))

const placed = (switches: Switch[], place: string): Switch[] =>
  switches.map((inner) => (server) => {
    const setting = inner(server)
    return setting && `${setting} in ${place}`
  })

function switchesOf({ name, text }: SettingsFile, project?: string): Switch[] {
  try {
    const root = text.trim() ? parseConfig(text).root : {}
    // Claude Code and Codex keep each project's settings under the project's directory.
    const own = project && child(child(root, 'projects'), project)
    const distrust = () => (child(own, 'trust_level') === 'untrusted' ? 'trust_level' : undefined)
    const overrides = [root, child(root, 'mcp'), child(root, 'mcp_servers')].map(enablementSwitch)
    return placed([...switchesIn(root), ...switchesIn(own), ...overrides, distrust], name)
  } catch (error) {
    if (!isCodedError(error)) throw error
    throw invalidFile(`${name}, which may turn servers off: ${error.message}`)
  }
}

function inputsIn(root: unknown) {
  const inputs = child(root, 'inputs') ?? child(child(root, 'mcp'), 'inputs')
  return new Map((Array.isArray(inputs) ? inputs : []).map((it) => [child(it, 'id'), it]))
}

/** Every server that a source lists, with the settings that bear on it. */
export function listEntries(source: Source): Listed[] {
  const { root } = parseConfig(source.text)
  const { project, settings = [] } = source
  const everywhere = [...switchesIn(root), ...settings.flatMap((it) => switchesOf(it, project))]
  const projects = entriesOf(child(root, 'projects')).map(([project, own]) => ({
    project,
    servers: serversIn(root, ['projects', project]),
    switches: placed(switchesIn(own), `the project ${project.slice(0, 200)}`),
  }))
  // An imported server is on in every project, so it is left out if any project turns it off.
  const anywhere = [...everywhere, ...projects.flatMap(({ switches }) => switches)]
  // opencode lists its servers right under "mcp", where Gemini CLI has settings.
  const usual = [
    ...serversIn(root, []),
    ...serversIn(root, ['mcp']),
    ...serversAmong(root, ['mcp']),
  ]
  // A README may print only the servers, or only one server's fields. An agent's own file never does.
  const bare = () => (isServer(root) ? [{ group: [], fields: root }] : serversAmong(root, []))
  const servers = usual.length > 0 || source.client || projects.length > 0 ? usual : bare()

  const count = projects.reduce((sum, it) => sum + it.servers.length, servers.length)
  if (count > MAX_ENTRIES)
    throw invalidFile(`It lists more than the limit of ${MAX_ENTRIES} servers.`)
  if (anywhere.length > MAX_SWITCHES) {
    throw invalidFile(`It has more than the limit of ${MAX_SWITCHES} lists that turn servers off.`)
  }
  const inputs = inputsIn(root)
  return [
    { project, servers, switches: anywhere },
    ...projects.map((it) => ({ ...it, switches: [...everywhere, ...it.switches] })),
  ].flatMap(({ servers, ...rest }) => servers.map((it) => ({ ...it, ...rest, source, inputs })))
}

/** As `listEntries`, for a source that the person chose, and so expects servers from. */
export function requireEntries(source: Source): Listed[] {
  const entries = listEntries(source)
  if (entries.length > 0) return entries
  throw invalidFile('It lists no server under "mcpServers", "servers" or "mcp_servers".')
}
