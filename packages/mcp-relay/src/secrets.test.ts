import { expect, test } from 'vitest'
import { secretsOf } from './secrets.ts'

test("takes a header's credential without its scheme, and leaves values that replies repeat", () => {
  const headers = {
    Authorization: 'Bearer key-12345678',
    Accept: 'application/json',
    'X-Version': '2025-06-18',
  }
  expect(secretsOf({ headers }, ['token-12345'])).toEqual(['token-12345', 'key-12345678'])
})
