// The rules for what counts of a listed tool. They do no I/O, so that a thread can apply them.
import type { Effect } from '@workbench/plugin-sdk'
import { digestOf, digestWithoutNumbers, type Note } from './notes.ts'

/** A server may describe a tool differently to each kind of client, so several texts stay accepted. */
const TEXTS_KEPT = 8
const MAX_LEDGER_TOOLS = 20_000
const RANKS = { read: 0, write: 1, destructive: 2 }

/** A tool as a server lists it. */
export interface Sight {
  effect: Effect
  notes: Note[]
}

export interface Waiting extends Sight {
  /** Which kind of listing had it. Another kind may never have had it, and so cannot withdraw it. */
  view: string
  /** The change's id when its person showed it to the server's managers. */
  sharedId?: string
}

/** What counts of one tool, for one account. */
export interface Known extends Sight {
  /** Digests of its text: as first seen, and as accepted since. */
  first?: string
  accepted?: string[]
  /** It came after the account's first listing, and no manager has accepted it. */
  isNew?: boolean
  /** The stricter tool that it seems to replace. */
  formerName?: string
  /** It was first seen in a stored list, which may lack the title in its annotations. */
  isFromStore?: boolean
  waiting?: Waiting
}

/** One account's tools, by their names in the catalogue. A tool that is no longer listed stays. */
export interface Baseline {
  tools: Map<string, Known>
  /** Whether a whole list has been seen. */
  isComplete?: boolean
  /** Tools were dropped for lack of room, so one that looks new may have been stricter. */
  hasForgotten?: boolean
}

/** What all accounts have seen of one tool. It holds digests, since a person's text may be private. */
export interface LedgerEntry {
  /** The strictest that anyone was told since a manager last accepted a laxer one. */
  effect: Effect
  first?: string
  accepted?: string[]
  /** Texts that came to someone as a change, and so are nobody's to take on trust. */
  disputed?: string[]
}

export interface State {
  baseline: Baseline
  /** By the digest of each tool's name. */
  ledger: Map<string, LedgerEntry>
  /** What was noticed, in words, for the activity record. */
  noticed: string[]
  /** Whether lists that were reviewed earlier may now come out differently. */
  outdatesLists?: boolean
}

/** What counts in place of what was listed. Empty if the tool counts as it is. */
export type Held = Partial<Sight>

const isLaxer = (a: Effect, b: Effect) => RANKS[a] < RANKS[b]
const strictest = (a: Effect, b: Effect = 'read') => (isLaxer(a, b) ? b : a)
const adding = (digests: string[] = [], digest: string) =>
  digests.includes(digest) ? digests : [...digests, digest].slice(-TEXTS_KEPT)

/** The id covers all that a manager is shown, so accepting it accepts nothing else. */
export const changeIdOf = (name: string, known: Known, { effect, notes }: Sight) =>
  digestOf([name, known.effect, known.notes, effect, notes, known.isNew ?? false])

/** What a tool would keep if it were only renamed: its description, or its arguments' names. */
function likenessesOf({ notes }: Sight): string[] {
  const description = notes.find(([path, keyword]) => !path && keyword === 'description')?.[2]
  const names = notes.filter(([path, keyword]) => !keyword && path.startsWith('/inputSchema/'))
  return [description ?? '', names.map(([path]) => path).join()].filter(Boolean)
}

/**
 * Reviews the tools of one list. `view` names the kind of listing. It is absent for a list that
 * was stored, which may be older than the baseline, and so is not taken for a change.
 */
export function reviewList(state: State, tools: [name: string, Sight][], view?: string): Held[] {
  const { baseline } = state
  const listed = new Set(tools.map(([name]) => name))
  const gone = new Map<string, [name: string, Effect]>()
  for (const [name, known] of baseline.tools) {
    if (listed.has(name)) continue
    for (const likeness of likenessesOf(known)) {
      const other = gone.get(likeness)
      if (!other || isLaxer(other[1], known.effect)) gone.set(likeness, [name, known.effect])
    }
  }

  return tools.map(([name, sight]) => {
    const seen = baseline.tools.get(name)
    const known = seen ?? firstSight(state, name, sight, gone)
    if (seen && view === undefined) return heldOf(state, name, known, sight)
    if (view === undefined) known.isFromStore = true
    else if (known.isFromStore) takeTitle(known, sight)
    return observe(state, name, known, sight, view ?? '')
  })
}

function firstSight(state: State, name: string, sight: Sight, gone: Map<string, [string, Effect]>) {
  const { baseline, ledger } = state
  const key = digestOf(name)
  const digest = digestOf(sight.notes)
  const entry = ledger.get(key)
  // A new account must not be a way to start a tool afresh with a laxer effect.
  const effect = strictest(sight.effect, entry?.effect)
  const known: Known = { effect, notes: sight.notes, first: digest }
  if (baseline.isComplete && !entry?.accepted?.includes(digest)) {
    known.isNew = true
    for (const [formerName, effect] of likenessesOf(sight).flatMap((it) => [gone.get(it) ?? []])) {
      if (effect && isLaxer(known.effect, effect)) Object.assign(known, { formerName, effect })
    }
    if (baseline.hasForgotten) {
      Object.assign(known, { effect: 'destructive', notes: [], first: undefined })
    }
  }
  if (entry) entry.effect = strictest(entry.effect, known.effect)
  else if (ledger.size < MAX_LEDGER_TOOLS) ledger.set(key, { effect: known.effect, first: digest })
  baseline.tools.set(name, known)
  return known
}

function takeTitle(known: Known, { notes }: Sight) {
  known.isFromStore = undefined
  if (digestOf(notes.filter(([path]) => path !== '/annotations')) !== known.first) return
  Object.assign(known, { notes, first: digestOf(notes) })
}

/** Takes in what a server has just said of a tool. */
function observe(state: State, name: string, known: Known, sight: Sight, view: string): Held {
  const entry = state.ledger.get(digestOf(name))
  if (entry) entry.effect = strictest(entry.effect, sight.effect)
  if (isLaxer(known.effect, sight.effect)) {
    state.noticed.push(`${name}: ${known.effect} to ${sight.effect}`)
    state.outdatesLists = true
    known.effect = sight.effect
  }

  const held = heldOf(state, name, known, sight)
  const before = known.waiting
  if (!held.effect && !held.notes && !known.isNew) {
    if (before?.view === view) known.waiting = undefined
    return held
  }
  if (held.notes && entry) entry.disputed = adding(entry.disputed, digestOf(sight.notes))
  known.waiting = { effect: sight.effect, notes: sight.notes, view, sharedId: before?.sharedId }
  // A text that holds a counter is new at each listing, and must not fill the activity record.
  if (before?.effect !== sight.effect) {
    state.noticed.push(`${name}: ${inWords(known, sight, held)}, waiting`)
    if (held.notes) state.outdatesLists = true
  }
  return held
}

function inWords(known: Known, sight: Sight, held: Held): string {
  const effect = held.effect && `${held.effect} to ${sight.effect}`
  return [known.isNew ? 'new' : held.notes && 'text', effect].filter(Boolean).join(' and ')
}

/** Applies what managers have accepted, and gives what is still held of `sight`. */
export function heldOf({ ledger }: State, name: string, known: Known, sight: Sight): Held {
  const entry = ledger.get(digestOf(name))
  // The ledger is at least as strict as every account, unless a manager has accepted less.
  const allowed = strictest(sight.effect, entry?.effect ?? known.effect)
  if (isLaxer(allowed, known.effect)) known.effect = allowed

  const held: Held = {}
  if (isLaxer(sight.effect, known.effect)) held.effect = known.effect
  if (!trustsText(known, sight.notes, entry)) held.notes = known.notes
  return held
}

function trustsText(known: Known, notes: Note[], entry?: LedgerEntry): boolean {
  const digest = digestOf(notes)
  const accepted = [...(known.accepted ?? []), ...(entry?.accepted ?? [])]
  const candidates = accepted.length > 0 ? [digestWithoutNumbers(notes), digest] : []
  const match = candidates.find((it) => accepted.includes(it))
  if (match) {
    if (!known.accepted?.includes(match)) known.notes = notes
    known.accepted = adding(known.accepted, match)
    known.isNew = undefined
    return true
  }
  if (digest !== known.first) return false
  if (digest === entry?.first || !entry?.disputed?.includes(digest)) return true
  // This account first saw the tool after it had changed. The text from before is someone else's.
  known.first = undefined
  if (!known.accepted) known.notes = []
  return false
}

/** Ends the wait of each change that a manager has accepted, for this account or for another. */
export function settle(state: State): void {
  for (const [name, known] of state.baseline.tools) {
    if (!known.waiting) continue
    const held = heldOf(state, name, known, known.waiting)
    if (held.effect || held.notes || known.isNew) continue
    Object.assign(known, { waiting: undefined, formerName: undefined })
  }
}

/** Accepts a change for every account that has it, now or later. Gives it in words. */
export function accept(state: State, name: string, known: Known, sight: Sight, anyNumbers = false) {
  const held = heldOf(state, name, known, sight)
  const words = inWords(known, sight, held)
  const key = digestOf(name)
  const entry = state.ledger.get(key) ?? { effect: 'destructive' }
  state.ledger.set(key, entry)
  state.outdatesLists = true
  if (held.effect) entry.effect = sight.effect
  if (!held.notes && !known.isNew) return words

  const digest = digestOf(sight.notes)
  entry.accepted = adding(entry.accepted, digest)
  entry.disputed = entry.disputed?.filter((it) => it !== digest)
  if (!anyNumbers) return words
  entry.accepted = adding(entry.accepted, digestWithoutNumbers(sight.notes))
  return `${words}, with any numbers`
}
