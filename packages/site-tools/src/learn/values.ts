// Decides what each value of a request is: an argument, something to fetch or to make, or a constant.
import {
  isOverride,
  type ReplayChange,
  type ReplayStep,
  type ReplayTarget,
  type ReplayValue,
} from '@workbench/api-tools/replay'
import { ExactNumber, isRecord } from '@workbench/common'
import { isGraphqlText } from './actions.ts'
import { type Change, identityOf, type Original, originalOf, type Step } from './copies.ts'
import {
  addArgument,
  argumentWith,
  type Draft,
  inKindOf,
  mayKeep,
  mayKeepAs,
  Unusable,
  wasShown,
} from './draft.ts'
import { madeId, madeValue, timeKindOf } from './made.ts'
import { pathOf } from './path.ts'
import { containerIn, MAX_DEPTH, type Seen } from './seen.ts'
import { sourceOf } from './sources.ts'
import { graphqlText, typedArgument, withArguments } from './text.ts'
import { isLeftToSignIn, isToken, leaveOutToken } from './tokens.ts'
import {
  isActionName,
  isCsrfName,
  isGenerated,
  isHexId,
  isIdName,
  isKindName,
  isPasswordName,
  isRevisionName,
  isSearchName,
  isTextName,
  plain,
  singular,
  UUID,
} from './words.ts'

/** Where a value stands. */
export interface Spot {
  draft: Draft
  /** The request itself, or one of its reads. */
  seen: Seen
  in: 'query' | 'header' | 'field' | 'json'
  name: string
  depth: number
  /** Its new arguments keep their recorded values, until the person says otherwise. */
  fixed?: boolean
}

const MAX_READS = 5
const MAX_SPELT_OUT = 80
const BROWSER_HEADER =
  /^(accept-.*|authorization|baggage|cache-control|connection|content-length|cookie2?|dnt|expect|host|if-(none-match|modified-since)|keep-alive|newrelic|origin|pragma|priority|proxy-.*|purpose|range|referer|sec-.*|sentry-trace|te|trace(parent|state)|transfer-encoding|upgrade.*|user-agent|x-(b3|datadog|forwarded)-.*|x-client-data)$/

export const NEEDS_PASSWORD = 'It needs a password, which a tool never holds.'

/** The position of the read that repeats an earlier GET. */
export async function readOf(draft: Draft, seen: Seen, fixed = false): Promise<number> {
  const known = draft.reads.findIndex((it) => it.seen === seen)
  if (known >= 0) return known
  const path = pathOf(draft, seen, fixed)
  const query = await queryOf(draft, seen, fixed)
  const target = { path, ...originOf(draft, seen), query, headers: await headersOf(draft, seen) }
  if (draft.reads.length === MAX_READS)
    throw new Unusable(`It needs over ${MAX_READS} other pages.`)
  return draft.reads.push({ seen, target }) - 1
}

export const originOf = ({ job }: Draft, { url }: Seen) =>
  url.origin === job.origins[0] ? {} : { origin: url.origin }

/** The values of named pairs, without those that are left out. */
export async function pairsFrom(spot: Omit<Spot, 'name'>, pairs: Iterable<[string, unknown]>) {
  const result: ReplayTarget['query'] = []
  for (const [name, recorded] of pairs) {
    if (!mayKeep(spot.draft, name))
      throw new Unusable('The name of one of its fields is generated.')
    const value = await templateOf({ ...spot, name }, recorded)
    if (value !== undefined) result.push([name, value])
  }
  return result
}

export function queryOf(draft: Draft, seen: Seen, fixed = false) {
  const spot = { draft, seen, in: 'query', depth: 0, fixed } as const
  // Scripts add the time or a random number, so that no cache answers.
  const isBuster = ([name, value]: [string, string]) =>
    (name === '_' && /^[\d.]+$/.test(value)) || (value === '' && /^[\d.]+$/.test(name))
  return pairsFrom(
    spot,
    [...seen.url.searchParams].filter((it) => !isBuster(it)),
  )
}

export function headersOf(draft: Draft, seen: Seen) {
  const hasOwnType = seen.body?.type === 'json' || seen.body?.type === 'text'
  const own = [...seen.headers].flatMap(([name, value]): [string, string][] => {
    if (BROWSER_HEADER.test(name) || (name === 'content-type' && !hasOwnType)) return []
    return [[name, name === 'accept' && seen.by === 'document' ? 'text/html' : value]]
  })
  return pairsFrom({ draft, seen, in: 'header', depth: 0, fixed: true }, own)
}

async function fetched(spot: Spot, value: unknown): Promise<ReplayValue | undefined> {
  const { draft, name } = spot
  const source = await sourceOf(draft, spot.seen, name, value)
  if (!source) return undefined
  // Any page gives the same CSRF token, so the ids in this one's address need not vary.
  const read = await readOf(draft, source.seen, isCsrfName(name) || 'meta' in source.place)
  draft.notes.add(`It fetches ${name} anew for each call.`)
  return { read, place: source.place }
}

function constant(spot: Spot, value: unknown): ReplayValue {
  if (!mayKeepAs(spot.draft, spot.name, value))
    return addArgument(spot.draft, { name: spot.name, value })
  return value instanceof ExactNumber ? { number: String(value) } : (value as ReplayValue)
}

/** A value that the site gave or the page made up. Nothing if it is neither. */
async function generatedValue(spot: Spot, value: unknown): Promise<ReplayValue | undefined> {
  const { draft, name } = spot
  const text = String(value)
  const time = timeKindOf(spot.seen, text)
  const isFresh = isRevisionName(name) && (spot.in !== 'header' || name.startsWith('if-'))
  if (!time && !isFresh && !isGenerated(text)) return undefined
  const found = isIdName(name) && !isFresh ? undefined : await fetched(spot, value)
  if (found) return found
  if (time) {
    const now = madeValue(draft, time, { kind: time })
    return typeof value === 'string' ? { join: [now] } : now
  }
  // A version that no reply gave is most often that of the app or of its protocol.
  if (!isGenerated(text))
    return /^(if-|rev)/i.test(name) ? addArgument(draft, { name, value }) : undefined
  if (
    spot.in === 'header' &&
    (UUID.test(text) || isHexId(text)) &&
    wasShown(draft, text) === false
  ) {
    return madeId(draft, text)
  }
  return addArgument(draft, {
    name: name.length > 1 ? name : `${name}_id`,
    value,
    fixed: spot.fixed,
  })
}

async function scalarOf(spot: Spot, value: unknown): Promise<ReplayValue | undefined> {
  const { draft, name, fixed } = spot
  const text = String(value)
  if (value === null || value === '' || value === 'undefined' || value === 'null') return value
  if (typeof value === 'string' && (isPasswordName(name) || draft.job.secrets.isPasswordIn(text))) {
    if (spot.in === 'header' || spot.seen !== draft.seen) return undefined
    throw new Unusable(NEEDS_PASSWORD)
  }
  if (isOverride(name) || /^(accept|content-type|x-(http-)?method.*)$/.test(name))
    return constant(spot, value)
  // A persisted GraphQL query is named by its hash, which is the same for everyone.
  if (name === 'sha256Hash') return text
  if (name === 'query' && isGraphqlText(text)) return graphqlText(draft, text)
  if ((isActionName(name) || isKindName(name)) && /^[\w./:+-]{1,60}$/.test(text)) {
    return constant(spot, value)
  }
  if (draft.job.typed.has(plain(text)) && typeof value !== 'boolean') {
    // A digit that was typed may also be a flag that the page sets.
    if (text.length > 1 || spot.in !== 'query') return typedArgument(draft, name, value)
  }
  if (draft.made.has(text)) return madeId(draft, text)
  const inner = typeof value === 'string' && containerIn(value)
  if (inner)
    return { encode: 'json', value: (await templateOf({ ...spot, in: 'json' }, inner)) ?? null }
  if (isToken(spot, value)) {
    if (isLeftToSignIn(spot)) return undefined
    return (await fetched(spot, value)) ?? leaveOutToken(spot, text)
  }
  const same = spot.in === 'header' ? undefined : argumentWith(draft, name, value)
  if (same) return inKindOf(draft, same, value)
  const holding = typeof value === 'string' ? withArguments(draft, name, value) : undefined
  const special = holding ?? (await generatedValue(spot, value))
  if (special) return special
  if (spot.in === 'header' || typeof value === 'boolean') return constant(spot, value)

  const isId = isIdName(name) && !/^(0|-1)$/.test(text)
  const isText =
    typeof value === 'string' && (isTextName(name) || isSearchName(name) || /\s/.test(text))
  // An app with one script names its page in the query, as in `?page=Plans`.
  const isPage = spot.in === 'query' && /^(page|p)$/.test(name) && !/^\d+$/.test(text)
  if (spot.in === 'query' && /^[01]$/.test(text) && !isId) return text
  // An item that is added under the recorded id would replace the recorded item.
  const mustVary = isText || (spot.in === 'json' && name === 'id')
  if (isId || isText || isPage)
    return addArgument(draft, { name, value, fixed: fixed && !mustVary })
  const isOffered = spot.depth <= 2 && spot.seen === draft.seen && draft.arguments.length < 20
  return isOffered && !/\[\w+]$/.test(name) && !/^(commit|submit|utf8)$/.test(name)
    ? addArgument(draft, { name, value, fixed: true })
    : constant(spot, value)
}

function stepsOf({ draft }: Spot, steps: Step[], fixed: boolean): ReplayStep[] {
  return steps.map((step, at) => {
    if (typeof step !== 'object') {
      if (mayKeep(draft, step)) return step
      throw new Unusable('It changes data under a key that is generated.')
    }
    const list = steps[at - 1]
    const name = `${typeof list === 'string' ? singular(list) : 'item'}_${step.where}`
    const wanted = {
      name,
      value: step.is,
      fixed,
      description: `The ${step.where} of the item to change.`,
    }
    return {
      where: step.where,
      is: argumentWith(draft, step.where, step.is) ?? addArgument(draft, wanted),
    }
  })
}

async function changeOf(spot: Spot, change: Change): Promise<ReplayChange | undefined> {
  const { draft } = spot
  const name = change.at.findLast((it) => typeof it === 'string') ?? spot.name
  const inner = { ...spot, name, depth: spot.depth + 3, fixed: true }
  if ('remove' in change) {
    const isItem = typeof change.at.at(-1) === 'object'
    if (isItem) draft.copy = 'removes'
    return { at: stepsOf(spot, change.at, !isItem), remove: true }
  }
  if ('add' in change) {
    const add = (await templateOf(inner, change.add)) ?? null
    return { ...change, at: stepsOf(spot, change.at, true), add }
  }
  // The revision that an earlier save gave has been replaced by the one in the fresh data.
  if ((isRevisionName(name) || isToken(inner, change.set)) && wasShown(draft, String(change.set))) {
    if (isGenerated(String(change.set))) return undefined
  }
  const isOwn =
    Array.isArray(change.set) || (isRevisionName(name) && typeof change.set === 'number')
  const set = isOwn
    ? addArgument(draft, { name, value: change.set })
    : await templateOf({ ...inner, depth: spot.depth + change.at.length }, change.set)
  return set === undefined ? undefined : { at: stepsOf(spot, change.at, true), set }
}

async function copyOf(spot: Spot, original: Original): Promise<ReplayValue> {
  const { draft } = spot
  const read = await readOf(draft, original.seen)
  const at = stepsOf(spot, original.at, false)
  draft.copy ??= 'changes'
  const changes: ReplayChange[] = []
  for (const it of original.changes) {
    const change = await changeOf(spot, it)
    if (change) changes.push(change)
  }
  draft.notes.add('It sends back the data that it has just read, with only the recorded change.')
  return { read, place: { at, changes } }
}

/** What a call sends in place of a recorded value. Nothing if it leaves it out. */
export async function templateOf(spot: Spot, value: unknown): Promise<ReplayValue | undefined> {
  if (!Array.isArray(value) && !isRecord(value)) return scalarOf(spot, value)
  const { draft, name, depth } = spot
  const mayBeCopy = depth <= 2 && spot.seen === draft.seen && draft.searches-- > 0
  const original = mayBeCopy ? originalOf(draft, value) : undefined
  if (typeof original === 'object') return copyOf(spot, original)

  const inner = { ...spot, in: 'json', depth: depth + 1 } as const
  const keys = Object.keys(value)
  // A list of records whose source is unknown may be everything that the site holds.
  const isRecords =
    Array.isArray(value) &&
    value.length > 1 &&
    identityOf(value) === 'id' &&
    value.some((it) => !draft.made.has(it.id))
  const isIds = Array.isArray(value) && value.length > 0 && isIdName(name) && !value.some(isRecord)
  const isOpaque = keys.length > MAX_SPELT_OUT || depth > MAX_DEPTH / 2 || !mayKeep(draft, keys)
  if (original || isRecords || isIds || isOpaque) {
    const description = isIds
      ? ''
      : 'The whole of this data. Read it first, since it may replace what the site holds.'
    return addArgument(draft, { name: name || 'data', value, description })
  }
  if (!Array.isArray(value)) return { object: await pairsFrom(inner, Object.entries(value)) }
  const list: ReplayValue[] = []
  for (const it of value) list.push((await templateOf(inner, it)) ?? null)
  return { list }
}
