import { setImmediate as nextTurn } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { type Actor, codeOf, isCodedError, messageOf } from '@workbench/common'
import {
  type DefinitionEditor,
  type Definitions,
  freeName,
  requireAdmin,
  type StoredDefinition,
} from '@workbench/core'
import { type Candidate, candidateOf } from './candidate.ts'
import { unfit } from './errors.ts'
import type { Machine } from './machine.ts'
import type { Listed } from './read/entries.ts'
import type { Question } from './variables.ts'

/** These concern one entry. Any other failure, such as the database's, ends the import. */
const SKIPS = ['INVALID_SERVER', 'HOST_NOT_ALLOWED', 'NAME_TAKEN', 'TOO_MANY_INTEGRATIONS']

type Values = Record<string, string>
export type Importer = Actor & { id: string }

export interface ImportDeps {
  editor: Pick<DefinitionEditor, 'list' | 'add' | 'share' | 'isReserved'>
  definitions: Pick<Definitions, 'driverOf'>
  secrets: {
    /** The values that a person has saved for a local server. */
    get(server: StoredDefinition, userId: string): Promise<Values | undefined>
    save(name: string, values: Values, actor: Importer): Promise<void>
  }
  whyNotConfined(): Promise<string | undefined>
  pageOf(name: string): string
}

export interface ImportOptions {
  shared: boolean
  /** Lets a command that cannot work confined run unconfined. */
  unconfined?: boolean
  /** Gives the report, and changes nothing. */
  preview?: boolean
  machine?: Machine
  /** Answers to `questions`. */
  values?: Values
}

export interface ImportReport {
  /** `details` are pairs of a heading and a text. */
  added: { name: string; note?: string; details: [string, string][] }[]
  /** `label` is the file's name for it. */
  skipped: { label: string; reason: string }[]
  /** How many servers that were here already got the person's secrets, or were shared. */
  updated: number
  /** What an import without a machine takes from `values`. */
  questions: Question[]
  /** The entries that workbench now stands in for. */
  moved: Listed[]
}

/** A server that is here, or that a preview has counted as added. */
interface Known {
  name: string
  kind: string
  shared: boolean
  spec: unknown
  values?: Values
}

/** A report is printed, and a terminal obeys control characters. */
export const printable = (text: string) => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ')

/** What makes two servers of a kind the same. A person may since have changed the rest. */
function identityOf(kind: string, spec: unknown) {
  const { url, headers, command, args = [], env = {}, cwd, secrets = [] } = Object(spec)
  if (kind === 'mcp') return [url, { ...headers }]
  return [command, args, { ...env }, cwd, secrets.map(({ name }: { name: string }) => name).sort()]
}

const isComplete = ({ secrets }: Candidate) => ![...secrets.values()].includes(undefined)

/** Adds the servers that agents' configurations list, for one person. A second run adds nothing. */
export async function importEntries(
  deps: ImportDeps,
  actor: Importer,
  entries: Listed[],
  options: ImportOptions,
): Promise<ImportReport> {
  const { editor, definitions, secrets } = deps
  const { preview, machine } = options
  if (options.shared) requireAdmin(actor, 'add servers for everyone')

  const known: Known[] = []
  for (const server of await editor.list(actor.id)) {
    const values = server.kind === 'command' ? await secrets.get(server, actor.id) : undefined
    known.push({ ...server, shared: server.owner === 'everyone', values })
  }
  const isTaken = (name: string) => editor.isReserved(name) || known.some((it) => it.name === name)
  const report: ImportReport = { added: [], skipped: [], updated: 0, questions: [], moved: [] }
  const questions = new Map<string, Question>()
  let confinement: Promise<string | undefined> | undefined
  const candidateOptions = {
    ...options,
    admin: actor.admin,
    onQuestion: (question: Question) => questions.set(question.name, question),
    whyNotConfined: () => (confinement ??= deps.whyNotConfined()),
  }

  const parse = (kind: string, settings: unknown) =>
    definitions.driverOf(kind)?.parse(settings, actor)

  async function twinOf(candidate: Candidate) {
    const { kind, identity, shared } = candidate
    const names = [...candidate.secrets.keys()].map((name) => ({ name }))
    const spec = kind === 'mcp' ? await parse(kind, identity) : { ...identity, secrets: names }
    const wanted = identityOf(kind, spec)
    const twins = known.filter(
      (it) =>
        it.kind === kind &&
        (it.shared || !shared || kind === 'command') &&
        isDeepStrictEqual(identityOf(kind, it.spec), wanted),
    )
    const agrees = ({ values }: Known) =>
      [...candidate.secrets].every(
        ([name, value]) => values && (value ?? values[name])?.trim() === values[name]?.trim(),
      )
    return twins.find(agrees) ?? twins.find(({ values }) => !values)
  }

  /** Gives what the person must do, if the secrets could not be saved. */
  async function saveSecrets(server: Known, candidate: Candidate) {
    if (candidate.secrets.size === 0 || server.values) return undefined
    const enter = `${[...candidate.secrets.keys()].join(', ')} at ${deps.pageOf(server.name)}`
    if (!isComplete(candidate)) {
      return `It has no value for ${candidate.variables.unset().join(', ')}. Import it with one, or enter ${enter}`
    }
    const values = Object.fromEntries(candidate.secrets) as Values
    try {
      if (!preview) await secrets.save(server.name, values, actor)
      server.values = values
      return undefined
    } catch (error) {
      if (!isCodedError(error) || error.code !== 'INVALID_VALUES') throw error
      return `${error.message} Enter ${enter}`
    }
  }

  async function add(label: string, listed: Listed, candidate: Candidate) {
    const { kind, shared } = candidate
    const { settings, mounts, details, notes, mayDiffer } = await candidate.addition()
    const withMounts = (some: typeof mounts) =>
      kind === 'mcp'
        ? settings
        : { ...settings, mounts: some.map(({ path, writable }) => ({ path, writable })) }
    // Nothing is created for a server that would be refused anyway.
    const spec = await parse(kind, withMounts(mounts.filter(({ create }) => !create)))
    const name = freeName(label || candidate.suggested, isTaken)
    if (!preview) {
      for (const { path, create } of mounts) {
        if (!create) continue
        await machine?.create(path, create).catch((error) => {
          throw unfit(`It needs ${path}, which cannot be created: ${messageOf(error)}`)
        })
      }
      await editor.add(actor, { kind, name, shared, settings: withMounts(mounts) })
    }
    const server: Known = { name, kind, shared, spec }
    known.push(server)

    const todo = await saveSecrets(server, candidate)
    const all = [
      label &&
        name !== label.toLowerCase() &&
        `In the file it is "${label}", which was taken or not valid.`,
      candidate.variables.followsProject() &&
        `It followed the open project, and here stays on ${machine?.cwd}.`,
      ...notes,
      todo,
    ]
    const { client, path } = listed.source
    const from: [string, string][] = path
      ? [['From', client ? `${client.label}, ${path}` : path]]
      : []
    report.added.push({
      name,
      note: printable(all.filter(Boolean).join(' ')) || undefined,
      details: [...from, ...details].map(([heading, text]) => [heading, printable(text)]),
    })
    return !todo && !mayDiffer
  }

  /** Tells whether the entry works in workbench as it did in its agent. */
  async function importOne(label: string, listed: Listed) {
    const candidate = candidateOf(listed, candidateOptions)
    const twin = await twinOf(candidate)
    if (!twin) return (await add(label, listed, candidate)) && !candidate.variables.followsProject()

    const lackedSecrets = !twin.values
    const todo = await saveSecrets(twin, candidate)
    const changes = lackedSecrets && twin.values ? ['has your secrets'] : []
    if (candidate.shared && !twin.shared) {
      if (!preview) await editor.share(actor, twin.name)
      twin.shared = true
      changes.push('is for everyone')
    }
    if (changes.length > 0) report.updated++
    const change = changes.length > 0 && `It ${preview ? 'then' : 'now'} ${changes.join(' and ')}.`
    const reason = [`It is already here, as ${twin.name}.`, change, todo].filter(Boolean).join(' ')
    report.skipped.push({ label: label || twin.name, reason })
    // Nobody has said that a doubt from the first import is settled.
    const mayDiffer = await candidate.addition().then(
      (it) => it.mayDiffer,
      () => false,
    )
    return !todo && !mayDiffer && !candidate.variables.followsProject()
  }

  for (const listed of entries) {
    // Skipping an entry waits for nothing, so a long file would hold up everyone's requests.
    await nextTurn()
    const label = printable(listed.label?.slice(0, 100) ?? '')
    try {
      if (await importOne(label, listed)) report.moved.push(listed)
    } catch (error) {
      if (!SKIPS.includes(codeOf(error) ?? '')) throw error
      report.skipped.push({ label: label || 'the server', reason: printable(messageOf(error)) })
    }
  }
  return { ...report, questions: [...questions.values()] }
}
