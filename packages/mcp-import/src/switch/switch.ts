import { readFile } from 'node:fs/promises'
import { isDeepStrictEqual } from 'node:util'
import { isCodedError, isRecord, messageOf } from '@workbench/common'
import { isBridge, resolveEntry } from '../candidate.ts'
import { CLIENTS, type Client } from '../clients.ts'
import { invalidFile } from '../errors.ts'
import { type Listed, listEntries, type Member, type Source } from '../read/entries.ts'
import { parseConfig } from '../read/parse.ts'
import { child } from '../read/turned-off.ts'
import { addToJson, removeFromJson } from './edit-json.ts'
import { addToToml, removeFromToml } from './edit-toml.ts'
import { mayBeCommitted, rewrite } from './rewrite.ts'

const EDITORS = {
  json: { add: addToJson, remove: removeFromJson },
  toml: { add: addToToml, remove: removeFromToml },
}
/** For a file that its path does not give away, the key above its servers tells whose it is. */
const BY_GROUP: Record<string, Client> = {
  servers: CLIENTS.vsCode,
  mcp_servers: CLIENTS.codex,
  context_servers: CLIENTS.zed,
  mcp: CLIENTS.opencode,
}

export interface SwitchOptions {
  /** workbench's `/mcp`, and each origin that it answers at. */
  url: string
  origins: ReadonlySet<string>
  /** The command line that starts `workbench stdio`. */
  bridge: string[]
  /** Makes an API key, for a client that takes only commands. */
  createKey(name: string): Promise<{ secret: string; revoke(): Promise<void> }>
  /** The directory for the backups of files that are in a repository. */
  backups: string
}

export type Switched = { path: string } & (
  | { removed: string[]; kept: string[]; backup: string; next?: string }
  | { failure: string }
)

/** Whether an entry is one that is on, and gives all of workbench's tools. */
function isWorkbench(listed: Listed, { origins }: SwitchOptions) {
  try {
    const entry = resolveEntry(listed, {})
    if (!('url' in entry) && !isBridge(entry)) return false
    const given =
      'url' in entry ? entry.url : entry.args.find((_, at, all) => all[at - 1] === '--url')
    const url = URL.parse(given ?? '/mcp', [...origins][0])
    return url !== null && origins.has(url.origin) && /^\/mcp\/?$/.test(url.pathname)
  } catch (error) {
    if (isCodedError(error)) return false
    throw error
  }
}

/** What a file holds, without some entries and without the tables that only they filled. */
function restOf(text: string, entries: Member[]) {
  const { root } = parseConfig(text)
  for (const { group, label = '' } of entries) {
    const path = [...group, label]
    for (let depth = path.length - 1; depth >= 0; depth--) {
      const parent = path.slice(0, depth).reduce(child, root)
      if (!isRecord(parent)) continue
      delete parent[path[depth] ?? '']
      if (Object.keys(parent).length > 0) break
    }
  }
  return root
}

/** Whether the new text is the old one with just these entries removed and added. */
function isExactEdit(before: string, after: string, removed: Member[], added: Member[]) {
  try {
    const count = listEntries({ text: before }).length - removed.length + added.length
    return (
      listEntries({ text: after }).length === count &&
      isDeepStrictEqual(restOf(after, [...removed, ...added]), restOf(before, removed))
    )
  } catch (error) {
    if (isCodedError(error)) return false
    throw error
  }
}

async function entryFor(client: Client, path: string, options: SwitchOptions) {
  const { url, bridge } = options
  if (client.entry) return { fields: client.entry(url) }
  // mcp-remote signs in by OAuth, so the file needs no key.
  if (await mayBeCommitted(path))
    return { fields: { command: 'npx', args: ['-y', 'mcp-remote', url] } }
  const { secret, revoke } = await options.createKey(client.label)
  const [command, ...args] = [...bridge, '--url', url]
  return { fields: { command, args, env: { WORKBENCH_API_KEY: secret } }, revoke }
}

async function switchFile(path: string, source: Source, moved: Listed[], options: SwitchOptions) {
  // The agent may have saved the file while the person read the preview.
  const bytes = await readFile(path)
  const whole = bytes.toString()
  if (!bytes.equals(Buffer.from(whole))) throw invalidFile('It is not UTF-8 text.')
  const before = whole.replace(/^\uFEFF/, '')
  const { format } = parseConfig(before)
  const present = listEntries({ ...source, text: before })
  const same = (it: Listed) => [it.group, it.label, it.fields]
  const going = present.filter((it) => moved.some((was) => isDeepStrictEqual(same(it), same(was))))
  const [first] = going
  if (!first) throw invalidFile('Its servers have changed since they were read. Import it again.')
  if (format === 'fragment' || first.group.length === 0) {
    throw invalidFile("It is a fragment, and not an agent's configuration.")
  }

  // Claude Code's entry goes beside those for all projects, since workbench has them all.
  const group = first.group[0] === 'projects' ? first.group.slice(2) : first.group
  const client = source.client ?? BY_GROUP[group.at(-1) ?? '']
  const beside = present.filter((it) => it.group[0] !== 'projects')
  const isThere = beside.some((it) => isWorkbench(it, options))
  if (!isThere && beside.some((it) => it.label === 'workbench')) {
    throw invalidFile('It has an entry named "workbench" that is turned off or points elsewhere.')
  }
  for (const isOff of going.flatMap(({ switches }) => switches)) {
    const setting = isThere ? undefined : isOff({ name: 'workbench', url: options.url })
    if (setting) throw invalidFile(`workbench would be turned off in it by ${setting}.`)
  }

  const added = isThere ? undefined : await entryFor(client ?? CLIENTS.claudeCode, path, options)
  try {
    const { add, remove } = EDITORS[format]
    const emptied = remove(before, going)
    const after = added ? add(emptied, group, 'workbench', added.fields) : emptied
    const own = added ? [{ group, label: 'workbench' }] : []
    if (!isExactEdit(before, after, going, own)) {
      throw invalidFile('It cannot be edited without changing something else in it.')
    }
    const backup = await rewrite(
      path,
      bytes,
      whole.slice(0, -before.length) + after,
      options.backups,
    )
    const labels = (some: Listed[]) => some.map(({ label = '' }) => label)
    const kept = present.filter((it) => !going.includes(it) && !isWorkbench(it, options))
    return { path, backup, removed: labels(going), kept: labels(kept), next: added && client?.next }
  } catch (error) {
    await added?.revoke?.()
    throw error
  }
}

/** Points each file at workbench in place of its moved entries. One that fails is left as it was. */
export async function switchFiles(moved: Listed[], options: SwitchOptions): Promise<Switched[]> {
  const results: Switched[] = []
  for (const source of new Set(moved.map((it) => it.source))) {
    const { path = '' } = source
    const own = moved.filter((it) => it.source === source)
    const failed = (error: unknown) => ({ path, failure: messageOf(error) })
    results.push(await switchFile(path, source, own, options).catch(failed))
  }
  return results
}
