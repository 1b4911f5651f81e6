// A job for `runJob`: gives the changes that wait, as diffs.
import type { Effect } from '@workbench/plugin-sdk'
import { visible } from '@workbench/policy/visible'
import { diffWordsWithSpace } from 'diff'
import { heldOf, type State } from '../baseline.ts'
import { digestWithoutNumbers, type Note, placeOf } from '../notes.ts'
import { type Change, changesIn, type Stored, withState } from './state.ts'

export const moduleUrl = import.meta.url

/** The time that a diff takes grows with this. Texts that differ more are shown whole. */
const MAX_EDITS = 300

/** A run of text. Its hidden characters are spelt out, so it is safe for a page or a terminal. */
export interface DiffPart {
  kind: 'same' | 'removed' | 'added'
  text: string
}

/** One tool's change, as a person sees it. */
export interface ToolChange {
  /** It changes with anything that is shown. */
  id: string
  tool: string
  isNew: boolean
  /** The stricter tool that a new one seems to replace. */
  formerName?: string
  /** What the server now declares. */
  effect: Effect
  /** What counts until the change is accepted, if that is stricter. */
  heldEffect?: Effect
  texts: { label: string; parts: DiffPart[] }[]
  /** Whether the texts differ only in their numbers, as with a date or a counter. */
  onlyNumbers: boolean
  /** Whether its person has shown it to the server's managers. */
  isShared: boolean
}

/** How much may be shown. A change is never cut, since it would be accepted unseen. */
export interface Room {
  changes: number
  length: number
}

export interface Input extends Stored {
  onlyShared: boolean
  tool?: string
  room: Room
}

export const run = ({ onlyShared, tool, room, ...stored }: Input) =>
  withState(stored, (state) => {
    const all = changesIn(state)
      .filter(({ name, isShared }) => (isShared || !onlyShared) && (!tool || name === tool))
      // A flood of new tools must not push a change out of sight.
      .sort((a, b) => Number(a.known.isNew ?? false) - Number(b.known.isNew ?? false))
    const shown: ToolChange[] = []
    let { length } = room
    for (const change of all.slice(0, room.changes)) {
      if (length <= 0) break
      const described = describe(state, change)
      length -= JSON.stringify(described).length
      shown.push(described)
    }
    const left = { changes: room.changes - shown.length, length }
    return { shown, ids: all.map(({ id }) => id), room: left }
  })

function describe(state: State, { id, name, known, waiting, isShared }: Change): ToolChange {
  const { effect, notes } = waiting
  const held = heldOf(state, name, known, waiting)
  const before = known.isNew ? [] : held.notes
  return {
    id,
    tool: name,
    isNew: known.isNew === true,
    formerName: known.formerName,
    effect,
    heldEffect: held.effect,
    texts: before ? diffsOf(before, notes) : [],
    onlyNumbers: !!held.notes && digestWithoutNumbers(held.notes) === digestWithoutNumbers(notes),
    isShared,
  }
}

function diffsOf(before: Note[], after: Note[]): ToolChange['texts'] {
  const byPlace = (notes: Note[]) => new Map(notes.map((note) => [placeOf(note), note]))
  const [old, next] = [byPlace(before), byPlace(after)]
  return [...new Map([...next, ...old])].flatMap(([place, note]) => {
    const [from = '', to = ''] = [old.get(place)?.[2], next.get(place)?.[2]]
    return from === to ? [] : [{ label: visible(labelOf(note)), parts: partsOf(from, to) }]
  })
}

function partsOf(from: string, to: string): DiffPart[] {
  const parts = diffWordsWithSpace(from, to, { maxEditLength: MAX_EDITS }) ?? [
    { value: from, removed: true, added: false },
    { value: to, removed: false, added: true },
  ]
  return parts
    .filter(({ value }) => value)
    .map(({ value, added, removed }) => ({
      kind: added ? 'added' : removed ? 'removed' : 'same',
      text: visible(value),
    }))
}

/** Such as `Description`, `Argument filter.owner: description` or `Result field id`. */
function labelOf([path, keyword]: Note): string {
  if (!path) return keyword === 'title' ? 'Title' : 'Description'
  if (path === '/annotations') return 'Title in its annotations'
  const [, side, ...steps] = path.replaceAll('/properties/', '/').split('/')
  const [whole, part] =
    side === 'inputSchema' ? ['Arguments', 'Argument'] : ['Result', 'Result field']
  const subject = steps.length > 0 ? `${part} ${steps.join('.')}` : whole
  return (keyword ? `${subject}: ${keyword}` : subject).replaceAll('\n', '\\n')
}
