import { onTestFinished, vi } from 'vitest'

/** Limits that no test reaches by waiting, and that nothing else sets a timer for. */
export const STEP_MS = 51_001
export const RUN_MS = 52_002

/** Lets a test say when a limit runs out, so that a slow machine cannot get there first. */
export function holdLimits() {
  const timers = vi.spyOn(globalThis, 'setTimeout')
  onTestFinished(() => timers.mockRestore())
  const timerOf = (ms) => timers.mock.calls.findLast(([, delay]) => delay === ms)?.[0]
  const started = (ms) => vi.waitUntil(() => timerOf(ms), { timeout: 30_000, interval: 10 })
  return { started, expire: async (ms) => (await started(ms))() }
}
