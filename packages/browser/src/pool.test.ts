import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createPool } from './pool.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

function setUp() {
  const count = { running: 0, most: 0 }
  const closed = []
  const pool = createPool({
    idleMs: 1000,
    async launch() {
      count.most = Math.max(count.most, ++count.running)
      return { closed: new Promise(() => {}), close: async () => void count.running-- }
    },
  })
  const owners = Array.from({ length: 10 }, (_, index) => ({
    isWatched: () => false,
    saveAndClose: async () => void closed.push(index),
  }))
  const acquire = (index) => pool.acquire(owners[index], async () => {})
  const use = async (index) => (await acquire(index)).release()
  return { count, closed, owners, acquire, use }
}

test('a ninth browser closes the longest idle, and never one in use', async () => {
  const { count, closed, acquire, use } = setUp()
  await acquire(0)
  for (const index of [1, 2, 3, 4, 5, 6, 7, 1]) await use(index)
  await Promise.all([use(8), use(9)])
  expect(closed).toEqual([2, 3])
  expect(count).toEqual({ running: 8, most: 8 })
})

test('with eight in use, a ninth is refused until one is free', async () => {
  const { acquire } = setUp()
  const [first] = await Promise.all([0, 1, 2, 3, 4, 5, 6, 7].map(acquire))
  await expect(acquire(8)).rejects.toThrow('limit of 8 browsers')
  first.release()
  await expect(acquire(8)).resolves.toBeDefined()
})

test('only a browser that nobody holds or watches times out', async () => {
  const { closed, owners, acquire, use } = setUp()
  owners[1].isWatched = () => true
  const held = await acquire(0)
  await use(1)
  await use(2)
  await vi.advanceTimersByTimeAsync(5500)
  expect(closed).toEqual([2])
  held.release()
  await vi.advanceTimersByTimeAsync(999)
  expect(closed).toEqual([2])
  await vi.advanceTimersByTimeAsync(1)
  expect(closed).toEqual([2, 0])
})
