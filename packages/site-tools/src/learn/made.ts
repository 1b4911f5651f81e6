// The ids and times that a page makes up, which each call makes anew.
import type { MadeValue } from '@workbench/api-tools/replay'
import { type Draft, freeName, wasShown } from './draft.ts'
import { eachLeaf, type Seen } from './seen.ts'
import { isHexId, isMadeName, UUID } from './words.ts'

/** A time this near to the request's is the page's clock. */
const CLOCK_MS = 120_000

export function timeKindOf(seen: Seen, text: string) {
  const isNow = (time: number) => Math.abs(time - seen.at) < CLOCK_MS
  if (/^\d{13}$/.test(text) && isNow(Number(text))) return 'milliseconds'
  if (/^\d{10}$/.test(text) && isNow(Number(text) * 1000)) return 'seconds'
  return /^\d{4}-\d\d-\d\dT/.test(text) && isNow(Date.parse(text)) ? 'iso-time' : undefined
}

export function madeValue(draft: Draft, text: string, made: Omit<MadeValue, 'name'>) {
  const isId = made.kind === 'uuid' || made.kind === 'hex'
  const it = draft.made.get(text) ?? { name: freeName(draft, isId ? 'new_id' : 'now'), ...made }
  draft.made.set(text, it)
  draft.notes.add(isId ? 'It makes up a new id, as the page did.' : 'It sends the present time.')
  return { arg: it.name }
}

export const madeId = (draft: Draft, text: string) =>
  madeValue(draft, text, UUID.test(text) ? { kind: 'uuid' } : { kind: 'hex', length: text.length })

/** Notes the ids in JSON that the page made up, since one may be used before the item that it names. */
export function noteMadeIds(draft: Draft, json: unknown): void {
  const hasSeenPage = draft.job.all.some(
    (it) => it.position < draft.seen.position && it.reply?.text,
  )
  eachLeaf(json, (key, value) => {
    if (typeof value !== 'string' || !(UUID.test(value) || isHexId(value))) return
    if (!isMadeName(key) || draft.job.secrets.isIn(value)) return
    const isOwn = hasSeenPage || !/^(id|uuid|guid|key)$/i.test(key)
    if (isOwn && !draft.job.typed.has(value) && wasShown(draft, value) === false)
      madeId(draft, value)
  })
}
