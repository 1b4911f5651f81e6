import { expect, test } from 'vitest'
import { createCache } from './cache.ts'

test('a value outlives its lifetime only while it is current, and never its maximum', async () => {
  let time = 0
  let current = true
  let loads = 0
  const extend = { maxMs: 1000, isCurrent: () => current }
  const cache = createCache({ ttlMs: 100, extend, now: () => time })
  const getAt = (at) => {
    time = at
    return cache.get('key', async () => ++loads)
  }

  expect([await getAt(0), await getAt(999), await getAt(1000)]).toEqual([1, 1, 2])
  current = false
  expect([await getAt(1099), await getAt(1100)]).toEqual([2, 3])
})
