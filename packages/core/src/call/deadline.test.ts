import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { withDeadline } from './deadline.ts'

const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

async function outcome(work) {
  const settled = withDeadline({ timeoutMs: 100 }, work).catch((error) => error.code)
  await vi.advanceTimersByTimeAsync(2000)
  expect(vi.getTimerCount()).toBe(0)
  return settled
}

test('work that ignores its signal still times out', async () => {
  expect(await outcome(() => wait(1000))).toBe('TIMEOUT')
})

test.each([
  [30, 'done'],
  [50, 'TIMEOUT'],
])(
  'time off the clock comes on top: 60 ms before and %i ms after is %s',
  async (after, expected) => {
    const work = async ({ offTheClock }) => {
      await wait(60)
      await Promise.all([offTheClock(() => wait(500)), offTheClock(() => wait(1000))])
      await wait(after)
      return 'done'
    }
    expect(await outcome(work)).toBe(expected)
  },
)
