import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { startLifetime } from './lifetime.ts'

const MINUTE = 60_000
beforeEach(() => void vi.useFakeTimers({ now: 0 }))
afterEach(() => void vi.useRealTimers())

function start(beforeExtend) {
  const onExpiry = vi.fn()
  const life = startLifetime({ lifeMs: 10 * MINUTE, now: () => Date.now(), beforeExtend, onExpiry })
  return { life, onExpiry }
}

test('a window is kept open ten minutes at a time, for an hour in all', async () => {
  const told = []
  const { life, onExpiry } = start(async (expiresAt) => told.push(expiresAt / MINUTE))
  for (let times = 0; times < 7; times++) {
    vi.advanceTimersByTime(8 * MINUTE)
    await life.extend()
  }
  expect(life.canExtend()).toBe(false)
  await life.extend()
  expect(told).toEqual([18, 26, 34, 42, 50, 58, 60])
  vi.advanceTimersByTime(4 * MINUTE - 1)
  expect(onExpiry).not.toHaveBeenCalled()
  vi.advanceTimersByTime(1)
  expect(onExpiry).toHaveBeenCalledOnce()
})

test('it gets no more time unless its owner has noted that first', async () => {
  const { life, onExpiry } = start(() => Promise.reject(new Error('The database is down.')))
  vi.advanceTimersByTime(9 * MINUTE)
  await expect(life.extend()).rejects.toThrow('database')
  vi.advanceTimersByTime(MINUTE)
  expect(onExpiry).toHaveBeenCalledOnce()
})
