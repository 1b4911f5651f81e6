import { setImmediate as nextTurn } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { codeOf, messageOf } from '@workbench/common'
import { type Actor, freeName, requireAdmin } from '@workbench/core'
import {
  hasHeaders,
  hasKeyInUrl,
  parseHeaders,
  parseUrl,
  type Servers,
  type StoredServer,
} from '@workbench/remote-mcp'
import { type Listed, listEntries, readEntry, type SettingsFile } from './entries.ts'

/** These concern one entry. Any other failure, such as the database's, ends the import. */
const SKIPS = ['INVALID_SERVER', 'HOST_NOT_ALLOWED', 'NAME_TAKEN', 'TOO_MANY_INTEGRATIONS']

export interface ImportFile {
  text: string
  shared: boolean
  settings?: SettingsFile[]
}

export interface ImportReport {
  added: { name: string; note?: string }[]
  /** `label` is the file's name for it. */
  skipped: { label: string; reason: string }[]
}

/** A report is printed, and a terminal obeys control characters. */
const printable = (text: string) => text.replace(/\p{Cc}/gu, ' ')

function noteOn(label: string, { name, owner, spec }: StoredServer) {
  const renamed =
    name !== label.toLowerCase() && `In the file it is "${label}", which was taken or not valid.`
  const hasApp = spec.app && "Give its OAuth app the callback URL that the server's settings show."
  const shares = hasHeaders(spec) ? 'its headers' : hasKeyInUrl(spec) && 'the key in its URL'
  const sharesKey = owner === 'everyone' && shares && `Everyone who uses it sends ${shares}.`
  return [renamed, sharesKey, hasApp].filter(Boolean).join(' ') || undefined
}

/** Adds the remote servers in an agent's configuration file. A second run adds nothing. */
export async function importServers(
  servers: Servers,
  actor: Actor,
  { text, shared, settings }: ImportFile,
): Promise<ImportReport> {
  if (shared) requireAdmin(actor, 'add servers for everyone')
  const entries = listEntries(text, settings)
  const known: StoredServer[] = await servers.list(actor.id)
  const isTaken = (name: string) => servers.isReserved(name) || known.some((it) => it.name === name)
  const report: ImportReport = { added: [], skipped: [] }

  async function importOne(label: string, listed: Listed) {
    const entry = readEntry(listed)
    const url = parseUrl(entry.url)
    const headers = parseHeaders(entry.headers)
    const twin = known.find(
      (it) =>
        it.spec.url === url &&
        isDeepStrictEqual(it.spec.headers, headers) &&
        !(shared && it.owner !== 'everyone'),
    )
    if (twin) {
      report.skipped.push({ label, reason: `It is already here, as ${twin.name}.` })
      return
    }
    const server = await servers.add(actor, { ...entry, name: freeName(label, isTaken), shared })
    known.push(server)
    report.added.push({ name: server.name, note: noteOn(label, server) })
  }

  for (const listed of entries) {
    // Skipping an entry waits for nothing, so a long file would hold up everyone's requests.
    await nextTurn()
    const label = printable(listed.label.slice(0, 100))
    await importOne(label, listed).catch((error) => {
      if (!SKIPS.includes(codeOf(error) ?? '')) throw error
      report.skipped.push({ label, reason: printable(messageOf(error)) })
    })
  }
  return report
}
