import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createPool } from './pool.ts'

let people = 0

/** What the pool sees of a process, each of another person's. It takes `stopMs` to end. */
function processOf({ isIdle = false, isListing = false, stopMs = 0 } = {}) {
  const closed = new AbortController()
  const ended = new Promise((end) => {
    closed.signal.onabort = () => setTimeout(end, stopMs)
  })
  const host = {
    upstream: { name: 'any', userId: people++, agentId: isListing ? undefined : 'agent' },
    signal: closed.signal,
    idleSince: () => (isIdle ? 0 : undefined),
    async close() {
      closed.abort()
      await ended
    },
  }
  return { host, ended }
}

async function fullPool(processes) {
  const pool = createPool(processes.length)
  for (const process of processes) await pool.admit(process)
  return pool
}

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

test('a listing that hangs does not keep a call from the room of an idle process', async () => {
  const [listing, newcomer] = [processOf({ isListing: true }), processOf()]
  const pool = await fullPool([listing, processOf({ isIdle: true })])
  void pool.admit(newcomer)
  await vi.advanceTimersByTimeAsync(100)
  expect([...pool.running]).toEqual([listing, newcomer])
})

test('calls that come together each stop one idle process, at the same time', async () => {
  const idle = Array.from({ length: 10 }, () => processOf({ isIdle: true, stopMs: 2000 }))
  const pool = await fullPool(idle)
  const newcomers = Array.from({ length: 8 }, () => processOf())
  for (const process of newcomers) void pool.admit(process)
  await vi.advanceTimersByTimeAsync(2100)
  expect([...pool.running]).toEqual([...idle.slice(8), ...newcomers])
})
