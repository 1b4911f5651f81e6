// Many apps send back a whole document with one change in it. Sending the recorded document again
// would undo what others have done since, so a call reads it fresh and makes only that change.
import { canonicalJson, isRecord } from '@workbench/common'
import { argumentWith, type Draft } from './draft.ts'
import { eachLeaf, MAX_DEPTH, type Seen } from './seen.ts'
import { readsBefore } from './sources.ts'
import { isKindName, plain } from './words.ts'

export type Step = string | number | { where: string; is: unknown }
export type Change = { at: Step[] } & (
  | { set: unknown }
  | { add: unknown; first?: boolean }
  | { remove: true }
)

/** JSON in an earlier reply, of which some that was sent is a copy. */
export interface Original {
  seen: Seen
  at: Step[]
  changes: Change[]
}

const MAX_REPLIES = 100
const MAX_CHANGES = 60
const IDENTITIES = ['id', 'uuid', '_id', 'key', 'name']

function isEmpty(json: unknown): boolean {
  let isFilled = false
  eachLeaf(json, (_, value) => (isFilled ||= Boolean(value)))
  return !isFilled
}

const facts = new WeakMap<object, Set<string>>()

/** What JSON says, as `key=value`, without what any record of its kind would say. */
function factsOf(json: object): Set<string> {
  const found = facts.get(json) ?? new Set<string>()
  if (facts.has(json)) return found
  const kinds = new Map<string, boolean>()
  eachLeaf(json, (key, value) => {
    if (!kinds.has(key)) kinds.set(key, isKindName(key))
    if (value !== null && value !== '' && !kinds.get(key)) found.add(`${key}=${value}`)
  })
  facts.set(json, found)
  return found
}

/** The key by which the items of these lists can be told apart. */
export function identityOf(...lists: unknown[][]): string | undefined {
  const isKey = (key: string, list: unknown[]) => {
    const ids = list.map((it) => (isRecord(it) ? it[key] : undefined))
    return ids.every((it) => it || it === 0) && new Set(ids.map(String)).size === ids.length
  }
  return IDENTITIES.find((key) => lists.every((list) => isKey(key, list)))
}

function compareLists(old: unknown[], sent: unknown[], at: Step[], changes: Change[]) {
  const where = identityOf(old, sent)
  if (where) {
    const byId = (list: unknown[]) => new Map(list.map((it) => [String(Object(it)[where]), it]))
    const [before, after] = [byId(old), byId(sent)]
    const stepTo = (item: unknown) => [...at, { where, is: Object(item)[where] }]
    for (const [id, item] of before)
      if (!after.has(id)) changes.push({ at: stepTo(item), remove: true })
    for (const [id, item] of after) {
      if (before.has(id)) compare(before.get(id), item, stepTo(item), changes)
      else
        changes.push({ at, add: item, ...(item === sent[0] && old.length > 0 && { first: true }) })
    }
  } else if (
    old.length < sent.length &&
    canonicalJson(old) === canonicalJson(sent.slice(0, old.length))
  ) {
    for (const item of sent.slice(old.length)) changes.push({ at, add: item })
  } else if (canonicalJson(old) !== canonicalJson(sent)) {
    // Without ids, a position may mean another item by the time of a call.
    changes.push({ at, set: sent })
  }
}

/** A form's field gives `30` back as `"30"` and `null` as `""`, although nobody has touched it. */
const asShown = (value: unknown) =>
  typeof value === 'string' ? plain(value) : value === null ? '' : canonicalJson(value)

function compare(old: unknown, sent: unknown, at: Step[], changes: Change[]): void {
  if (at.length < MAX_DEPTH && Array.isArray(old) && Array.isArray(sent)) {
    compareLists(old, sent, at, changes)
  } else if (at.length < MAX_DEPTH && isRecord(old) && isRecord(sent)) {
    for (const key of Object.keys(old)) {
      if (!Object.hasOwn(sent, key)) changes.push({ at: [...at, key], remove: true })
    }
    for (const [key, value] of Object.entries(sent)) {
      if (Object.hasOwn(old, key)) compare(old[key], value, [...at, key], changes)
      // An editor fills in empty defaults, which would overwrite what someone has put there since.
      else if (!isEmpty(value) || at.length === 0) changes.push({ at: [...at, key], set: value })
    }
  } else if (asShown(old) !== asShown(sent)) changes.push({ at, set: sent })
}

/** The parts of a reply that may be the original of `sent`. */
function* partsOf(json: unknown, sent: object, at: Step[] = []): Generator<[object, Step[]]> {
  if (Array.isArray(json)) {
    if (Array.isArray(sent)) yield [json, at]
    const id = isRecord(sent) && sent.id
    const item = id && json.find((it) => isRecord(it) && String(it.id) === String(id))
    if (item) yield [item, [...at, { where: 'id', is: id }]]
  } else if (isRecord(json)) {
    if (isRecord(sent)) yield [json, at]
    for (const key of at.length < 2 ? Object.keys(json).slice(0, 50) : []) {
      yield* partsOf(json[key], sent, [...at, key])
    }
  }
}

/** How much of `sent` is in `old`, or 0 if that is too little to call it a copy. */
function likeness(draft: Draft, old: object, sent: object, isSameRecord: boolean): number {
  const [before, after] = [factsOf(old), factsOf(sent)]
  const [fewer, more] = before.size < after.size ? [before, after] : [after, before]
  const shared = [...fewer].filter((it) => more.has(it))
  if (shared.length >= 4 && shared.length >= 0.6 * after.size) return shared.length
  if (!isSameRecord) return 0
  const keys = Array.isArray(sent) ? [] : Object.keys(sent)
  if (keys.filter((it) => it in old).length < keys.length / 2) return 0
  // The record's own id and path say nothing of its content.
  const isOwn = (fact: string) => argumentWith(draft, 'id', fact.slice(fact.indexOf('=') + 1))
  return shared.some((it) => !isOwn(it)) ? shared.length : 0
}

/** What `sent` is a copy of. It is `unsafe` if no call could repeat the change on fresh data. */
export function originalOf(draft: Draft, sent: object): Original | 'unsafe' | undefined {
  const { url } = draft.seen
  const replies = readsBefore(draft, draft.seen).filter((it) => it.json)
  const isHere = (it: Seen) => it.url.pathname === url.pathname
  const tried = [...replies.filter(isHere).slice(0, 10), ...replies.slice(0, MAX_REPLIES)]
  let best: { seen: Seen; at: Step[]; old: object; score: number } | undefined
  let isUnsafe = false
  for (const seen of new Set(tried)) {
    for (const [old, at] of partsOf(seen.json, sent)) {
      const score = likeness(draft, old, sent, isHere(seen) || typeof at.at(-1) === 'object')
      if (score > (best?.score ?? 0)) best = { seen, at, old, score }
      // A list that was empty when it was read may be replaced or added to. There is no telling which.
      isUnsafe ||=
        isHere(seen) &&
        Array.isArray(old) &&
        old.length === 0 &&
        Array.isArray(sent) &&
        sent.some(isRecord)
    }
  }
  if (!best) return isUnsafe ? 'unsafe' : undefined
  const changes: Change[] = []
  compare(best.old, sent, [], changes)
  // Part of a list that is sent elsewhere is a selection, and not the list less some items.
  const isSelection =
    !isHere(best.seen) && changes.some((it) => 'remove' in it && typeof it.at.at(-1) === 'object')
  const isWhole = changes.some((it) => 'set' in it && it.at.length === 0)
  if (isSelection || isWhole || changes.length > MAX_CHANGES) return 'unsafe'
  return { seen: best.seen, at: best.at, changes }
}
