import { CodedError, isRecord } from '@workbench/common'
import { z } from 'zod'
import { isManagedHeader } from '../servers/fields.ts'
import type { OwnApp } from '../servers/store.ts'
import { parseJsonc } from './parse-jsonc.ts'

const MAX_ENTRIES = 1000
const VARIABLE = /\$\{([\w:.-]{0,60})/

export interface Entry {
  url: string
  headers: string[]
  app?: OwnApp
}

const text = z.string().nullish()
const Fields = z.object({
  type: text,
  url: text,
  httpUrl: text,
  command: z.unknown().optional(),
  headersHelper: z.unknown().optional(),
  disabled: z.boolean().nullish(),
  headers: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).nullish(),
  // Claude Code's and VS Code's, then Cursor's.
  oauth: z.object({ clientId: text, clientSecret: text }).nullish(),
  auth: z.object({ CLIENT_ID: text, CLIENT_SECRET: text }).nullish(),
})

const child = (value: unknown, key: string) => (isRecord(value) ? value[key] : undefined)

/** Every server that an agent's configuration file lists, as `[label, fields]`. */
export function listEntries(source: string): [string, unknown][] {
  const root = parseJsonc(source)
  const projects = child(root, 'projects')
  const places = [root, child(root, 'mcp'), ...(isRecord(projects) ? Object.values(projects) : [])]
  const entries = places
    .flatMap((place) => [child(place, 'mcpServers'), child(place, 'servers')])
    .filter(isRecord)
    .flatMap((group) => Object.entries(group))

  if (entries.length === 0) {
    throw new CodedError('INVALID_IMPORT', 'It lists no server under "mcpServers" or "servers".')
  }
  if (entries.length > MAX_ENTRIES) {
    throw new CodedError(
      'INVALID_IMPORT',
      `It lists more than the limit of ${MAX_ENTRIES} servers.`,
    )
  }
  return entries
}

const unfit = (reason: string) => new CodedError('INVALID_SERVER', reason)

/** Throws the reason why an entry cannot be imported. */
export function readEntry(value: unknown): Entry {
  const { data: fields, error } = Fields.safeParse(value)
  if (!fields) {
    const field = error.issues[0]?.path[0]
    throw unfit(field ? `Its "${String(field)}" cannot be read.` : 'It is not an object.')
  }

  const url = fields.httpUrl ?? fields.url
  if (fields.type === 'stdio' || (fields.command && !url)) throw unfit('It starts a local command.')
  if (fields.headersHelper) throw unfit('It gets its headers from a local command.')
  if (fields.disabled) throw unfit('It is disabled.')
  if (!url) throw unfit('It has no "url".')
  // Cursor names no transport, so there only the path tells.
  if (fields.type ? fields.type === 'sse' : /\/sse\/?(\?|$)/.test(url)) {
    throw unfit('It uses the old SSE transport. Add its Streamable HTTP URL, often at /mcp.')
  }

  const headers = Object.entries(fields.headers ?? {})
    .filter(([name]) => !isManagedHeader(name))
    .map(([name, value]) => `${name}: ${value}`)
  const clientId = fields.oauth?.clientId ?? fields.auth?.CLIENT_ID
  const clientSecret = fields.oauth?.clientSecret ?? fields.auth?.CLIENT_SECRET ?? undefined
  const entry = { url, headers, app: clientId ? { clientId, clientSecret } : undefined }

  // A default, as in ${KEY:-secret}, stays out of the reason.
  const variable = VARIABLE.exec(JSON.stringify(entry))?.[1]?.split(':-')[0]
  if (variable === undefined) return entry
  throw unfit(`It uses the variable \${${variable}}. Add it by hand, with the value.`)
}
