import { expect, test } from 'vitest'
import { messageOf } from './errors.ts'

test('the failure of several addresses has the reason of the first, unless it has its own', () => {
  const errors = ['::1', '127.0.0.1'].map((address) => new Error(`connect ECONNREFUSED ${address}`))
  expect(messageOf(new AggregateError(errors))).toBe('connect ECONNREFUSED ::1')
  expect(messageOf(new AggregateError(errors, 'Its own words'))).toBe('Its own words')
})
