// One tool while it is being drafted, and its arguments.
import {
  type MadeValue,
  type Replay,
  type ReplayArgument,
  type ReplayValue,
  wordsOf,
} from '@workbench/api-tools/replay'
import { stringifyJson } from '@workbench/common'
import type { CsrfRule } from '@workbench/plugin-sdk'
import type { Typed } from '../recording.ts'
import type { Secrets } from './secrets.ts'
import type { Seen } from './seen.ts'
import {
  holdsGenerated,
  isHexId,
  isPasswordName,
  isSearchName,
  isTokenName,
  plain,
  UUID,
} from './words.ts'

/** What all the drafts of one recording share. */
export interface Job {
  /** The exchanges with the site's own origins. */
  all: Seen[]
  origins: string[]
  rules: CsrfRule[]
  secrets: Secrets
  /** What was typed, by its plain text. It is empty for a HAR file. */
  typed: Map<string, Typed>
  /** The key under which JSON gave each name or path, such as `slug`. */
  names: Map<string, string>
  /** The position of the first GET whose JSON gave each id. */
  ids: Map<string, number>
}

export interface Draft {
  job: Job
  seen: Seen
  /** Each with the plain text that it had in the recording, which is not kept. */
  arguments: { text: string; argument: ReplayArgument }[]
  made: Map<string, MadeValue>
  reads: { seen: Seen; target: Replay['reads'][number] }[]
  csrf: CsrfRule[]
  notes: Set<string>
  /** How many more values may be looked for in the replies. */
  searches: number
  /** What it does to data that it reads fresh, if it sends any back. */
  copy?: 'changes' | 'removes'
}

/** Thrown for a request that can give no tool. The message is the reason. */
export class Unusable extends Error {}

const MAX_ARGUMENTS = 100
const MAX_EXAMPLE = 4000
const URL_WITH_PASSWORD = /\/\/[^\s/@:]*:[^\s/@]+@/

export interface Wanted {
  /** A field's name, a key or a label. */
  name: string
  value: unknown
  type?: ReplayArgument['type']
  description?: string
  fixed?: boolean
}

export function freeName({ arguments: args, made }: Draft, wanted: string): string {
  const taken = new Set([...args.map((it) => it.argument), ...made.values()].map((it) => it.name))
  const inAscii = (text: string) =>
    wordsOf(
      text
        .normalize('NFKD')
        .replace(/\p{M}/gu, '')
        .replace(/[^ -~]/g, ' '),
    )
      .join('_')
      .replace(/^[\d_]+/, '')
      .slice(0, 40)
  // Rails and PHP name a field after its record too, as in `issue[title]`.
  const last = /\[([a-z]\w*)](\[])?$/i.exec(wanted)?.[1] ?? wanted
  const short = isSearchName(last) ? 'query' : inAscii(last) || 'value'
  const longer = short === 'path' ? 'new_path' : inAscii(wanted) || short
  let name = taken.has(short) ? longer : short
  for (let n = 2; taken.has(name); n++) name = `${short}_${n}`
  return name
}

/** Whether the site showed a value before it was sent. Nothing once too many have been looked for. */
export function wasShown(draft: Draft, text: string): boolean | undefined {
  const { job, seen } = draft
  if ((job.ids.get(text) ?? seen.position) < seen.position) return true
  if (draft.searches-- <= 0) return undefined
  return job.all.some(
    (it) =>
      it.position < seen.position &&
      (it.method === 'GET' || !it.text.includes(text)) &&
      (it.reply?.text.includes(text) || it.url.href.includes(text)),
  )
}

/** Whether a value may be stored. Of those that look generated, only the site's ids for its records may. */
export function mayKeep(draft: Draft, value: unknown): boolean {
  const isId = (text: string) =>
    (UUID.test(text) || (isHexId(text) && text.length <= 24)) && wasShown(draft, text) === true
  const isClean = (text: string) =>
    !draft.job.secrets.isIn(text) &&
    !URL_WITH_PASSWORD.test(text) &&
    (!holdsGenerated(text) || isId(text))
  let isKept = true
  JSON.stringify(value, (key, it) => {
    const text = typeof it === 'string' || typeof it === 'number' ? String(it) : ''
    isKept &&= isClean(key) && isClean(text) && !(text && (isTokenName(key) || isPasswordName(key)))
    return isKept ? it : undefined
  })
  return isKept
}

/** A secret that a person chose looks like any word, so only its name tells. A short value is a flag. */
export const mayKeepAs = (draft: Draft, name: string, value: unknown) =>
  mayKeep(draft, String(value).length < 4 ? value : { [name]: value })

export function addArgument(draft: Draft, wanted: Wanted): { arg: string } {
  const { value, description = '' } = wanted
  if (draft.arguments.length === MAX_ARGUMENTS) {
    throw new Unusable(`It would have over ${MAX_ARGUMENTS} arguments.`)
  }
  const isNumber = typeof value === 'number' || value instanceof Number
  const kind = isNumber
    ? 'number'
    : typeof value === 'boolean'
      ? 'boolean'
      : typeof value === 'string'
        ? 'string'
        : 'json'
  const type = wanted.type ?? kind
  const text = typeof value === 'string' ? value : stringifyJson(value)
  // A long number would be rounded on its way out of a thread or through plain JSON.
  const isExact = typeof value === 'string' || JSON.stringify(value) === text
  const isKept =
    type !== 'file' && text.length <= MAX_EXAMPLE && isExact && mayKeepAs(draft, wanted.name, value)
  const label = mayKeep(draft, description) ? description.slice(0, 300) : ''
  const name = freeName(draft, mayKeep(draft, wanted.name) ? wanted.name : 'value')
  const argument: ReplayArgument = { name, type, description: label }
  if (isKept) argument.example = typeof value === 'string' ? value.replaceAll('\r\n', '\n') : value
  if (isKept && wanted.fixed) argument.fixed = true
  draft.arguments.push({ text: plain(text), argument })
  return { arg: name }
}

/** The argument that has this value already. A short one may recur by chance, so its name must agree too. */
export function argumentWith(draft: Draft, name: string, value: unknown) {
  const text = plain(String(value))
  const words = wordsOf(name)
  const agrees = (own: string) => {
    const [first = ''] = wordsOf(own)
    return words.includes(first) || /^(id|pk|number)$/.test(words.join(' '))
  }
  const isTelling = !/^(.{0,2}|\d{0,4}|true|false)$/.test(text)
  const found = draft.arguments.find(
    (it) => it.text === text && (isTelling || agrees(it.argument.name)),
  )
  return found && { arg: found.argument.name }
}

/** An id may be text in a path and a number in JSON, and each place must get its own kind. */
export function inKindOf(draft: Draft, used: { arg: string }, value: unknown): ReplayValue {
  const type = draft.arguments.find((it) => it.argument.name === used.arg)?.argument.type
  if (typeof value === 'string')
    return type === 'string' || type === 'path' ? used : { join: [used] }
  return type === 'number' || typeof value === 'boolean' ? used : { number: used }
}
