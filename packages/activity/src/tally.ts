import type { Entry } from './entry.ts'
import type { Tally } from './store.ts'

/** Midnight in every time zone falls on a quarter of an hour. */
const SLOT_MS = 15 * 60_000

export function tally(entries: Entry[]): (Tally & { userId: string })[] {
  const slots = new Map<string, Tally & { userId: string }>()
  for (const { kind, userId, at: time, outcome } of entries) {
    if (kind !== 'call' || userId === undefined) continue
    const at = time - (time % SLOT_MS)
    const key = `${userId} ${at}`
    const slot = slots.get(key) ?? { userId, at, calls: 0, errors: 0 }
    slot.calls++
    if (outcome !== 'ok') slot.errors++
    slots.set(key, slot)
  }
  return [...slots.values()]
}
