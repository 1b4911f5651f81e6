import { CodedError, isRecord } from '@workbench/common'
import { isManagedHeader, type OwnApp } from '@workbench/remote-mcp'
import { z } from 'zod'
import { parseJsonc } from './parse-jsonc.ts'
import { child, enablementSwitch, type Switch, switchesIn } from './turned-off.ts'

const MAX_ENTRIES = 1000
const MAX_SWITCHES = 1000
/** Where a file lists servers. Zed's is `context_servers`. */
const GROUPS = ['mcpServers', 'servers', 'context_servers', 'amp.mcpServers']

/** Another file of the same agent, which may turn servers off. */
export interface SettingsFile {
  name: string
  text: string
  /** Claude Code's ~/.claude.json holds each project's settings under the project's directory. */
  project?: string
}

export interface Listed {
  label: string
  fields: unknown
  switches: Switch[]
}

export interface Entry {
  url: string
  headers: string[]
  app?: OwnApp
}

const text = z.string().nullish()
const flag = z.boolean().nullish()
const names = z.array(z.unknown()).nullish()
const Fields = z.object({
  type: text,
  url: text,
  httpUrl: text,
  serverUrl: text,
  command: z.unknown().optional(),
  headersHelper: z.unknown().optional(),
  disabled: flag,
  enabled: flag,
  isActive: flag,
  excludeTools: names,
  disabledTools: names,
  includeTools: names,
  headers: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).nullish(),
  // Claude Code's and VS Code's, then Cursor's. OpenCode writes `false` for none.
  oauth: z.union([z.object({ clientId: text, clientSecret: text }), z.literal(false)]).nullish(),
  auth: z.object({ CLIENT_ID: text, CLIENT_SECRET: text }).nullish(),
})

const entriesOf = (value: unknown) => (isRecord(value) ? Object.entries(value) : [])
const serversIn = (place: unknown) => GROUPS.flatMap((group) => entriesOf(child(place, group)))

const placed = (switches: Switch[], place: string): Switch[] =>
  switches.map((inner) => (name, url) => {
    const setting = inner(name, url)
    return setting && `${setting} in ${place}`
  })

function switchesOf({ name, text, project }: SettingsFile): Switch[] {
  try {
    const root = text.trim() ? parseJsonc(text) : {}
    const own = project ? child(child(root, 'projects'), project) : root
    return placed([...switchesIn(own), enablementSwitch(own)], name)
  } catch (error) {
    if (!(error instanceof CodedError)) throw error
    throw new CodedError(error.code, `${name}, which may turn servers off: ${error.message}`)
  }
}

/** Every server that an agent's configuration file lists, with the settings that bear on it. */
export function listEntries(source: string, settings: SettingsFile[] = []): Listed[] {
  const root = parseJsonc(source)
  const mcp = child(root, 'mcp')
  const everywhere = [...switchesIn(root), ...settings.flatMap(switchesOf)]
  const projects = entriesOf(child(root, 'projects')).map(([path, project]) => ({
    servers: serversIn(project),
    switches: placed(switchesIn(project), `the project ${path.slice(0, 200)}`),
  }))
  // An imported server is on in every project, so it is left out if any project turns it off.
  const anywhere = [...everywhere, ...projects.flatMap(({ switches }) => switches)]
  // OpenCode lists its servers right under "mcp", where Gemini CLI has settings.
  const direct = entriesOf(mcp).filter(
    ([, it]) => typeof (child(it, 'url') ?? child(it, 'type')) === 'string',
  )

  const entries = [
    { servers: [...serversIn(root), ...serversIn(mcp), ...direct], switches: anywhere },
    ...projects.map((it) => ({ ...it, switches: [...everywhere, ...it.switches] })),
  ].flatMap(({ servers, switches }) =>
    servers.map(([label, fields]) => ({ label, fields, switches })),
  )

  if (entries.length === 0) throw invalidFile('It lists no server under "mcpServers" or "servers".')
  if (entries.length > MAX_ENTRIES) {
    throw invalidFile(`It lists more than the limit of ${MAX_ENTRIES} servers.`)
  }
  if (anywhere.length > MAX_SWITCHES) {
    throw invalidFile(`It has more than the limit of ${MAX_SWITCHES} lists that turn servers off.`)
  }
  return entries
}

const invalidFile = (reason: string) => new CodedError('INVALID_IMPORT', reason)
const unfit = (reason: string) => new CodedError('INVALID_SERVER', reason)

/** Throws the reason why an entry cannot be imported. */
export function readEntry({ label, fields: given, switches }: Listed): Entry {
  const { data: fields, error } = Fields.safeParse(given)
  if (!fields) {
    const field = error.issues[0]?.path[0]
    throw unfit(field ? `Its "${String(field)}" cannot be read.` : 'It is not an object.')
  }

  const url = fields.httpUrl ?? fields.url ?? fields.serverUrl
  if (fields.type === 'stdio' || (fields.command && !url)) throw unfit('It starts a local command.')
  if (fields.headersHelper) throw unfit('It gets its headers from a local command.')
  if (fields.disabled || fields.enabled === false || fields.isActive === false) {
    throw unfit('It is disabled.')
  }
  if (!url) throw unfit('It has no "url".')
  for (const isOff of switches) {
    const setting = isOff(label, url)
    if (setting) throw unfit(`It is disabled by ${setting}.`)
  }
  if (fields.excludeTools?.length || fields.disabledTools?.length || fields.includeTools) {
    throw unfit(
      "It turns some of its tools off, and an import would turn them on. Add it by hand, and deny those tools in each agent's access.",
    )
  }
  // Cursor names no transport, so there only the path tells. OpenCode's "remote" may be either.
  const transport = fields.type === 'remote' ? undefined : fields.type
  if (transport ? transport === 'sse' : /\/sse\/?(\?|$)/.test(url)) {
    throw unfit('It uses the old SSE transport. Add its Streamable HTTP URL, often at /mcp.')
  }

  const headers = Object.entries(fields.headers ?? {})
    .filter(([name]) => !isManagedHeader(name))
    .map(([name, value]) => `${name}: ${value}`)
  const oauth = fields.oauth || undefined
  const clientId = oauth?.clientId ?? fields.auth?.CLIENT_ID
  const clientSecret = oauth?.clientSecret ?? fields.auth?.CLIENT_SECRET ?? undefined
  return { url, headers, app: clientId ? { clientId, clientSecret } : undefined }
}
