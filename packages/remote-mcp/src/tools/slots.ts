import { createKeyedQueue } from '@workbench/common'
import pLimit from 'p-limit'

/** Waits for a slot, and gives the function that frees it. */
export type TakeSlot = (userId: string) => Promise<() => void>

/**
 * Paces work that waits on other hosts. A slot frees itself after `maxMs`, and each person has one
 * at a time, so that no slow server and no one person keeps others waiting for long.
 */
export function createSlots({ count, maxMs }: { count: number; maxMs: number }): TakeSlot {
  const limit = pLimit(count)
  const turns = createKeyedQueue()
  return (userId) =>
    new Promise((granted) => {
      const hold = () =>
        new Promise<void>((free) => {
          const timer = setTimeout(free, maxMs)
          granted(() => {
            clearTimeout(timer)
            free()
          })
        })
      void turns.run(userId, () => limit(hold))
    })
}
