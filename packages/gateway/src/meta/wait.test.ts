import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { waitFor } from './wait.ts'

beforeEach(() => vi.useFakeTimers({ now: 0 }))
afterEach(() => vi.useRealTimers())

function startWait(options, look = () => undefined) {
  const listeners = new Set()
  const alerts = {
    subscribe(_, listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
  }
  const alert = () => [...listeners].map((listener) => listener())
  const looks = []
  const wait = { userId: 'ana', timeoutMs: 12_000, alerts, signals: [], ...options }
  const done = waitFor(wait, async () => look(looks.push(Date.now()), alert))
  return { done, looks, alert, listeners }
}

test('looks at once after an alert, again when caches have run out, and otherwise rarely', async () => {
  const { done, looks, alert, listeners } = startWait()
  await vi.advanceTimersByTimeAsync(6000)
  alert()
  await vi.advanceTimersByTimeAsync(6000)
  expect(await done).toBeUndefined()
  expect(looks).toEqual([0, 500, 5500, 6000, 6500, 11_500, 12_000])
  expect(listeners.size).toBe(0)
})

test('with no alerts to be had, it keeps looking', async () => {
  const { looks } = startWait({ alerts: undefined, timeoutMs: 1500 })
  await vi.advanceTimersByTimeAsync(1500)
  expect(looks).toEqual([0, 500, 1000, 1500])
})

test('an alert that comes during a look is not lost', async () => {
  const { done } = startWait({}, (count, alert) => (count === 1 ? void alert() : 'found'))
  expect(await done).toBe('found')
})

test('a signal ends it at once', async () => {
  const controller = new AbortController()
  const { done, looks } = startWait({ signals: [undefined, controller.signal] })
  await vi.advanceTimersByTimeAsync(100)
  controller.abort()
  expect(await done).toBeUndefined()
  expect(looks).toEqual([0])
  expect(vi.getTimerCount()).toBe(0)
})
