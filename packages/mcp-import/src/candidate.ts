import { win32 } from 'node:path'
import { shellLine } from '@workbench/common'
import { shownUrl } from '@workbench/remote-mcp'
import { unfit } from './errors.ts'
import { isInstalled, type LocalCommand, localCommand } from './local/command.ts'
import { confine } from './local/confinement.ts'
import { isScript, type NeededMount } from './local/paths.ts'
import type { Machine } from './machine.ts'
import { packageAt, programOf, unwrap } from './read/command-line.ts'
import type { Listed } from './read/entries.ts'
import { type LocalEntry, type RemoteEntry, readEntry } from './read/entry.ts'
import { behindMcpRemote } from './read/mcp-remote.ts'
import { remoteSettings } from './remote.ts'
import { createVariables, type VariableOptions, type Variables } from './variables.ts'

export interface CandidateOptions extends VariableOptions {
  admin: boolean
  shared: boolean
  /** Lets a command that cannot work confined run unconfined. */
  unconfined?: boolean
  whyNotConfined(): Promise<string | undefined>
}

/** How a server would be added, apart from its name. */
interface Addition {
  settings: object
  mounts: NeededMount[]
  /** What the person is shown, as pairs of a heading and a text. None holds a secret. */
  details: [string, string][]
  notes: string[]
  /** The entry may do something in its agent that it does not do here. */
  mayDiffer: boolean
}

/** An entry as workbench would have it. */
export interface Candidate {
  kind: 'mcp' | 'command'
  /** A name for it, if its file gives none. */
  suggested: string
  shared: boolean
  /** Two servers are the same if these settings are, and their secrets. */
  identity: Record<string, unknown>
  secrets: Map<string, string | undefined>
  /** Asked only of a server that is not here yet, since it may throw for want of `unconfined`. */
  addition(): Promise<Addition>
  variables: Pick<Variables, 'followsProject' | 'unset'>
}

/** workbench gives each local server a home and a temporary directory of its own. */
const SET_BY_WORKBENCH = /^(HOME|USERPROFILE|TMPDIR|TEMP|TMP)$/

const listing = (heading: string, items: string[]): [string, string][] =>
  items.length > 0 ? [[heading, items.join(', ')]] : []

/** A link in a project can lead anywhere, so the person is shown where. */
function shownPath(path: string, machine?: Machine) {
  const real = machine?.realPathOf(path) ?? path
  return real === path ? path : `${path} -> ${real}`
}

function shownMount({ path, writable, create }: NeededMount, machine?: Machine) {
  const access = writable
    ? 'writable'
    : isScript(path)
      ? 'read-only, with its project'
      : 'read-only'
  return `${shownPath(path, machine)} (${create ? `new, ${access}` : access})`
}

/** Whether an entry starts `workbench stdio`, by the command's name or by its file. */
export const isBridge = ({ command, args }: LocalEntry) =>
  [command, ...args].some(
    (word, at) => /^workbench(\.js|@.*)?$/.test(programOf(word)) && args[at] === 'stdio',
  )

function remoteCandidate(entry: RemoteEntry, variables: Variables, options: CandidateOptions) {
  const { settings, holdsKey } = remoteSettings(entry, variables)
  const notes: string[] = []
  if (options.shared && holdsKey) notes.push('It holds a key, so it is not shared.')
  if (settings.app)
    notes.push("Give its OAuth app the callback URL that the server's settings show.")
  const url = URL.parse(settings.url)
  const headers = settings.headers.map((line) => line.slice(0, line.indexOf(':')))
  const details = [
    ...listing('URL', url ? [shownUrl(url.href)] : []),
    ...listing('Headers', headers),
  ]
  return {
    kind: 'mcp' as const,
    suggested: url?.hostname.replace(/^(mcp|api|www)\./, '').split('.')[0] ?? '',
    shared: options.shared && !holdsKey,
    identity: settings,
    secrets: new Map(),
    addition: async () => ({ settings, mounts: [], details, notes, mayDiffer: false }),
  }
}

async function localAddition(local: LocalCommand, identity: object, options: CandidateOptions) {
  const needs = await confine(local, options.machine)
  const obstacle = typeof needs === 'string' ? needs : await options.whyNotConfined()
  if (obstacle && !options.unconfined) {
    const how = options.machine ? 'import it with --unconfined' : 'allow unconfined commands'
    throw unfit(`${obstacle} To run it with all of workbench's own access instead, ${how}.`)
  }
  const {
    mounts = [],
    allowHosts = [],
    doubts = [],
  } = typeof needs === 'string' || obstacle ? {} : needs
  const secrets = [...local.secrets.keys()]
  const settings = {
    ...identity,
    secrets: secrets.map((name) => ({ name, mayBeSetting: local.inDoubt.includes(name) })),
    allowHosts,
    unconfined: obstacle !== undefined,
  }
  const shown = mounts.map((mount) => shownMount(mount, options.machine))
  const details = [
    ...listing('Command', [shellLine([local.command, ...local.args])]),
    ...listing('Starts in', local.cwd ? [local.cwd] : []),
    ...listing('Mounts', shown),
    ...listing('Hosts', obstacle ? [] : ['public addresses', ...allowHosts.slice(1)]),
    ...listing('Settings', Object.keys(local.env)),
    ...listing('Secrets', secrets),
  ]
  if (options.machine && !isInstalled(local, options.machine)) {
    doubts.push(`${local.command} was not found, so install it where workbench runs.`)
  }
  const notes = obstacle
    ? ["It runs unconfined, with all of workbench's own access.", ...doubts]
    : doubts
  return { settings, mounts, details, notes, mayDiffer: doubts.length > 0 }
}

function localCandidate(
  entry: LocalEntry,
  variables: Variables,
  project: string | undefined,
  options: CandidateOptions,
) {
  if (isBridge(entry)) throw unfit('It starts workbench itself.')
  if (!options.admin) throw unfit('It starts a local command, which only an admin may add.')
  const given = Object.entries(entry.env).filter(([name]) => !SET_BY_WORKBENCH.test(name))
  const local = localCommand(
    { ...entry, env: Object.fromEntries(given) },
    { ...options, variables, project },
  )
  const { command, args, env, cwd, secrets } = local
  const identity = { command, args, env, cwd }
  return {
    kind: 'command' as const,
    suggested: win32.basename(entry.args[packageAt(entry)] ?? command).replace(/[@=.].*/, ''),
    shared: options.shared,
    identity,
    secrets,
    addition: () => localAddition(local, identity, options),
  }
}

/** The entry as its program would see it: a wrapper is taken off, and mcp-remote is its server. */
export function resolveEntry(listed: Listed, { machine }: VariableOptions) {
  const entry = readEntry(listed)
  if ('url' in entry) return entry
  const local = unwrap(entry, machine)
  return behindMcpRemote(local) ?? local
}

/** Throws the reason why an entry cannot be imported. */
export function candidateOf(listed: Listed, options: CandidateOptions): Candidate {
  const entry = resolveEntry(listed, options)
  const variables = createVariables(listed, options)
  const candidate =
    'url' in entry
      ? remoteCandidate(entry, variables, options)
      : localCandidate(entry, variables, listed.project, options)
  async function addition() {
    const { details, ...rest } = await candidate.addition()
    // A project's file can name any variable or file, and hand it to its own server.
    return { ...rest, details: [...details, ...listing('Reads', variables.sources())] }
  }
  return { ...candidate, variables, addition }
}
