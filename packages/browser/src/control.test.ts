import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createControl } from './control.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

function expectLapseAfter(control, ms) {
  vi.advanceTimersByTime(ms - 1)
  expect(control.takeover().reason).toMatchObject({ code: 'BROWSER_BUSY' })
  vi.advanceTimersByTime(1)
  expect([control.by(), control.takeover().aborted]).toEqual(['agent', false])
}

test('control goes back a minute after the last viewer left', () => {
  const control = createControl()
  const leave = control.watch()
  control.set('person')
  vi.advanceTimersByTime(5 * 60_000)
  leave()
  expectLapseAfter(control, 60_000)
})

test('with a viewer, control goes back ten minutes after the last input', () => {
  const control = createControl()
  control.set('person')
  control.watch()
  vi.advanceTimersByTime(9 * 60_000)
  control.notePresence()
  expectLapseAfter(control, 10 * 60_000)
})
