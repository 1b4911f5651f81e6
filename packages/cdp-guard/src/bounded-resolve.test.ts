import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { boundResolve } from './bounded-resolve.ts'

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

function flood(count) {
  const answers = []
  const resolve = boundResolve(() => new Promise((answer) => answers.push(answer)))
  const results = Array.from({ length: count }, (_, index) =>
    resolve(`slow${index}.test`).catch((error) => error.code),
  )
  return { answers, resolve, results }
}

test('8 run, 32 wait, and the next is refused at once', async () => {
  const { answers, results } = flood(41)
  expect(await results[40]).toBe('TOO_MANY_LOOKUPS')
  expect(answers).toHaveLength(8)
  answers[0](['10.0.0.1'])
  expect(await results[0]).toEqual(['10.0.0.1'])
  expect(answers).toHaveLength(9)
})

test('each gives up after 2 s, and one that timed out while waiting never runs', async () => {
  const { answers, results } = flood(40)
  await vi.advanceTimersByTimeAsync(1999)
  expect(await Promise.race([...results, 'pending'])).toBe('pending')
  await vi.advanceTimersByTimeAsync(1)
  expect(new Set(await Promise.all(results))).toEqual(new Set(['LOOKUP_TIMEOUT']))
  answers[0]([])
  await vi.runAllTimersAsync()
  expect(answers).toHaveLength(8)
})

test('a flood delays neither another browser, nor addresses and localhost', async () => {
  const { resolve } = flood(40)
  expect(await boundResolve(async () => ['10.0.0.2'])('slow0.test')).toEqual(['10.0.0.2'])
  expect(await resolve('10.0.0.3')).toEqual(['10.0.0.3'])
  expect(await resolve('app.localhost')).toEqual(['127.0.0.1', '::1'])
})

test('callers share a running lookup, and a failure is not kept', async () => {
  const lookup = vi.fn().mockRejectedValueOnce(new Error('down')).mockResolvedValue(['10.0.0.1'])
  const resolve = boundResolve(lookup)
  await Promise.allSettled([resolve('a.test'), resolve('a.test')])
  expect(lookup).toHaveBeenCalledTimes(1)
  expect(await resolve('a.test')).toEqual(['10.0.0.1'])
})
