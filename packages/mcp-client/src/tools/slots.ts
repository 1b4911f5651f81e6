import { performance } from 'node:perf_hooks'
import pLimit, { type LimitFunction } from 'p-limit'

const BUSY = 0.7
const LONGEST_MS = 15_000

/** Waits for a slot, and gives the function that frees it. */
export type TakeSlot = (userId: string) => Promise<() => void>

export interface SlotOptions {
  count: number
  perPerson: number
  /** A slot frees itself after this long, so that slow servers cannot use them all up. */
  maxMs: number
}

/** Paces work that waits on other hosts. */
export function createSlots({ count, perPerson, maxMs }: SlotOptions): TakeSlot {
  const limit = pLimit(count)
  const people = new Map<string, { limit: LimitFunction; uses: number }>()

  return (userId) =>
    new Promise((granted) => {
      const hold = () =>
        new Promise<void>((free) => {
          const start = performance.eventLoopUtilization()
          const timer = setTimeout(() => {
            // While the event loop is busy, the delay is not the server's, and more work adds to it.
            const { utilization, active } = performance.eventLoopUtilization(start)
            if (utilization > BUSY && active < LONGEST_MS) timer.refresh()
            else free()
          }, maxMs)
          granted(() => {
            clearTimeout(timer)
            free()
          })
        })
      const own = people.get(userId) ?? { limit: pLimit(perPerson), uses: 0 }
      people.set(userId, own)
      own.uses++
      void own.limit(() => limit(hold)).then(() => --own.uses === 0 && people.delete(userId))
    })
}
