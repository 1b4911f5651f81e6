import { afterEach, expect, it, vi } from 'vitest'
import { memoryLeases, withLease } from './leases.ts'

const options = { ttlMs: 900 }
afterEach(() => void vi.useRealTimers())

/** Holds a lease on fake timers until `finish` is called. */
async function hold(leases) {
  const held = {}
  held.outcome = withLease(leases, 'job', options, (lost) => {
    held.lost = lost
    return new Promise((finish) => Object.assign(held, { finish }))
  })
  await vi.advanceTimersByTimeAsync(0)
  return held
}

it('runs racing callers one at a time, where without it they overlap', async () => {
  const leases = memoryLeases()
  let count = 0
  const increment = async () => {
    const before = count
    await new Promise(setImmediate)
    count = before + 1
  }
  await Promise.all([1, 2, 3].map(() => withLease(leases, 'job', options, increment)))
  expect(count).toBe(3)
  await Promise.all([1, 2, 3].map(increment))
  expect(count).toBe(4)
})

it('releases when the work fails', async () => {
  const leases = memoryLeases()
  const failing = withLease(leases, 'job', options, () => Promise.reject(new Error('no')))
  await expect(failing).rejects.toThrow('no')
  expect(await leases.acquire('job', 1)).toBeDefined()
})

it("stops waiting with the signal's reason", async () => {
  const leases = memoryLeases()
  await leases.acquire('job', 60_000)
  const [caller, work] = [new AbortController(), vi.fn()]
  const waiting = withLease(leases, 'job', { ...options, signal: caller.signal }, work)
  caller.abort(new Error('gave up'))
  await expect(waiting).rejects.toThrow('gave up')
  expect(work).not.toHaveBeenCalled()
})

it('holds the lease for as long as the work runs, and leaves no timer', async () => {
  vi.useFakeTimers()
  const leases = memoryLeases()
  const held = await hold(leases)
  await vi.advanceTimersByTimeAsync(10 * options.ttlMs)
  expect(await leases.acquire('job', 1)).toBeUndefined()
  expect(held.lost.aborted).toBe(false)
  held.finish('done')
  expect(await held.outcome).toBe('done')
  expect(vi.getTimerCount()).toBe(0)
})

it.each([
  ['is taken', async () => false, 300],
  ['cannot be reached', () => Promise.reject(new Error('down')), 900],
])('tells the work when the lease %s, and keeps its outcome', async (_, extend, afterMs) => {
  vi.useFakeTimers()
  const release = () => Promise.reject(new Error('down'))
  const held = await hold({ acquire: async () => ({ extend, release }) })
  await vi.advanceTimersByTimeAsync(afterMs - 1)
  expect(held.lost.aborted).toBe(false)
  await vi.advanceTimersByTimeAsync(1)
  expect(held.lost.reason).toMatchObject({ code: 'LEASE_LOST' })
  held.finish('done')
  expect(await held.outcome).toBe('done')
})
