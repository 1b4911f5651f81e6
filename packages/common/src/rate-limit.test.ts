import { expect, test } from 'vitest'
import { createRateLimit } from './rate-limit.ts'

const limited = (retryAfterSec) =>
  expect.objectContaining({ code: 'RATE_LIMITED', details: { retryAfterSec } })

test('refuses one key past its limit, until its window ends', () => {
  let time = 0
  const limit = createRateLimit({ limit: 2, windowMs: 60_000, now: () => time })
  limit.hit('a')
  limit.hit('a')
  expect(() => limit.hit('a')).toThrow(limited(60))
  expect(() => limit.hit('b')).not.toThrow()
  time = 59_999
  expect(() => limit.hit('a')).toThrow(limited(1))
  time = 60_000
  expect(() => limit.hit('a')).not.toThrow()
})

test('remembers 10,000 keys, and then forgets the oldest', () => {
  const limit = createRateLimit({ limit: 1, windowMs: 60_000, now: () => 0 })
  for (let key = 0; key < 10_000; key++) limit.hit(String(key))
  expect(() => limit.hit('0')).toThrow(limited(60))
  limit.hit('one more')
  expect(() => limit.hit('1')).toThrow(limited(60))
  expect(() => limit.hit('0')).not.toThrow()
})
