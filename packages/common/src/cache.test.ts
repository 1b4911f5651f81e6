import { expect, test, vi } from 'vitest'
import { createCache } from './cache.ts'

test('racing callers share a load, until it is too old', async () => {
  let time = 0
  const cache = createCache({ ttlMs: 10, now: () => time })
  const load = vi.fn(async () => time)
  expect(await Promise.all([cache.get('a', load), cache.get('a', load)])).toEqual([0, 0])
  expect(load).toHaveBeenCalledOnce()
  time = 10
  expect(await cache.get('a', load)).toBe(10)
})

test('keeps neither a miss nor a failure', async () => {
  const cache = createCache({ ttlMs: 60_000 })
  await cache.get('a', async () => undefined)
  await expect(cache.get('a', () => Promise.reject(new Error('down')))).rejects.toThrow('down')
  expect(await cache.get('a', async () => 1)).toBe(1)
})

test('drops the oldest entry when it is full', async () => {
  const cache = createCache({ ttlMs: 60_000, maxEntries: 2 })
  for (const key of ['a', 'b', 'c']) await cache.get(key, async () => 'old')
  expect([
    await cache.get('b', async () => 'new'),
    await cache.get('a', async () => 'new'),
  ]).toEqual(['old', 'new'])
})
