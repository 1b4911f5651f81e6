import { isRecord } from '@workbench/common'
import type { OwnApp } from '@workbench/remote-mcp'
import { z } from 'zod'
import { unfit } from '../errors.ts'
import type { Listed } from './entries.ts'

export const MAX_TEXT = 16_384
const MAX_ITEMS = 200
const MAX_ENTRY = 32_768
const MAX_LABEL = 200

/** A remote server, with its variables still in place. */
export interface RemoteEntry {
  url: string
  headers: [name: string, value: string][]
  app?: OwnApp
  /** The variables that a wrapper such as mcp-remote was given. */
  env?: Record<string, string>
}

/** A local command, with its variables still in place. */
export interface LocalEntry {
  /** It may hold a whole command line. */
  command: string
  args: string[]
  env: Record<string, string>
  envFile?: string
  cwd?: string
}

export const SOME_TOOLS_OFF =
  "It turns some of its tools off, and an import would turn them on. Add it by hand, and deny those tools in each agent's access."

const string = z.string().max(MAX_TEXT)
const text = string.nullish()
const scalar = z.union([string, z.number(), z.bigint(), z.boolean()]).transform(String)
const words = z.array(scalar).max(MAX_ITEMS)
const pairs = z
  .record(string, scalar.nullable())
  .refine((all) => Object.keys(all).length <= MAX_ITEMS)
  .transform((all) => Object.entries(all).filter((it): it is [string, string] => it[1] !== null))
  .nullish()
const flag = z.boolean().nullish()
const names = z.array(string).nullish()
const App = z.object({
  clientId: text,
  clientSecret: text,
  client_id: text,
  client_secret: text,
  CLIENT_ID: text,
  CLIENT_SECRET: text,
})

const Fields = z.object({
  type: text,
  disabled: flag,
  enabled: flag,
  isActive: flag,
  excludeTools: names,
  disabledTools: names,
  disabled_tools: names,
  includeTools: names,
  enabled_tools: names,

  url: text,
  httpUrl: text,
  serverUrl: text,
  headers: pairs,
  http_headers: pairs,
  env_http_headers: pairs,
  bearer_token_env_var: text,
  headersHelper: z.unknown().optional(),
  http_headers_helper: z.unknown().optional(),
  authProviderType: text,
  // opencode writes `false` for no OAuth, and Codex the name of a method under `auth`.
  oauth: z.union([App, z.boolean()]).nullish(),
  auth: z.union([App, string]).nullish(),

  // opencode's is a list that holds the arguments too.
  command: z.union([string, words]).nullish(),
  args: words.nullish(),
  env: pairs,
  environment: pairs,
  env_vars: z
    .array(z.union([string, z.object({ name: string }).transform(({ name }) => name)]))
    .max(MAX_ITEMS)
    .nullish(),
  envFile: text,
  cwd: text,
})
type Fields = z.infer<typeof Fields>

function readFields(given: unknown): Fields {
  // Zed used to nest the command's fields, as `command: {path, args, env}`.
  const nested = isRecord(given) && isRecord(given.command) && given.command
  const { data, error } = Fields.safeParse(
    nested ? { ...given, ...nested, command: nested.path } : given,
  )
  if (data) return data
  const field = error.issues[0]?.path[0]
  if (!field) throw unfit('It is not an object.')
  throw unfit(
    `Its "${String(field)}" has the wrong type, or is over the limit of ${MAX_ITEMS} items or ${MAX_TEXT} characters.`,
  )
}

/** An OAuth app, in the spelling of any agent. */
export function appIn(value: unknown): OwnApp | undefined {
  const app = App.safeParse(value).data
  const clientId = app?.clientId ?? app?.client_id ?? app?.CLIENT_ID
  const clientSecret = app?.clientSecret ?? app?.client_secret ?? app?.CLIENT_SECRET ?? undefined
  return clientId ? { clientId, clientSecret } : undefined
}

const variable = (name: string) => `\${env:${name}}`

function remoteOf(fields: Fields, url: string): RemoteEntry {
  if (fields.headersHelper || fields.http_headers_helper) {
    throw unfit('It gets its headers from a local command.')
  }
  if ((fields.authProviderType ?? 'dynamic_discovery') !== 'dynamic_discovery') {
    throw unfit("It signs in with this machine's Google credentials, which workbench cannot use.")
  }
  const headers = [...(fields.headers ?? []), ...(fields.http_headers ?? [])]
  for (const [header, name] of fields.env_http_headers ?? []) headers.push([header, variable(name)])
  const token = fields.bearer_token_env_var
  if (token) headers.push(['Authorization', `Bearer ${variable(token)}`])
  return { url, headers, app: appIn(fields.oauth) ?? appIn(fields.auth) }
}

function localOf(fields: Fields): LocalEntry {
  const [command, ...leading] = [fields.command ?? []].flat()
  if (!command?.trim()) {
    throw unfit('It has no "command" and no "url". An extension of the agent may provide it.')
  }
  const passed = (fields.env_vars ?? []).map((name) => [name, variable(name)])
  return {
    command: command.trim(),
    args: [...leading, ...(fields.args ?? [])],
    env: Object.fromEntries([...passed, ...(fields.env ?? []), ...(fields.environment ?? [])]),
    envFile: fields.envFile || undefined,
    cwd: fields.cwd || undefined,
  }
}

/** One entry, whichever agent's spelling it has. Throws the reason why it cannot be imported. */
export function readEntry({
  label = '',
  fields: given,
  switches,
}: Listed): RemoteEntry | LocalEntry {
  const fields = readFields(given)
  if (label.length > MAX_LABEL || JSON.stringify(fields).length > MAX_ENTRY) {
    throw unfit(
      `It is over the limit of ${MAX_ENTRY} characters, or its name is over ${MAX_LABEL}.`,
    )
  }
  if (fields.disabled || fields.enabled === false || fields.isActive === false) {
    throw unfit('It is disabled.')
  }
  const url = fields.type === 'stdio' ? '' : fields.httpUrl || fields.url || fields.serverUrl
  const entry = url ? remoteOf(fields, url) : localOf(fields)
  // Decoding leaves this character for bytes that are not UTF-8.
  if (JSON.stringify([label, entry]).includes('\uFFFD')) {
    throw unfit('It has a character that was not saved as UTF-8. Save the file as UTF-8.')
  }

  const address = 'url' in entry ? { url: entry.url } : { words: [entry.command, ...entry.args] }
  for (const isOff of switches) {
    const setting = isOff({ name: label, ...address })
    if (setting) throw unfit(`It is disabled, or some of its tools are, by ${setting}.`)
  }
  const denied = [fields.excludeTools, fields.disabledTools, fields.disabled_tools]
  if (denied.some((it) => it?.length) || fields.includeTools || fields.enabled_tools) {
    throw unfit(SOME_TOOLS_OFF)
  }
  return entry
}
