import { expect, test } from 'vitest'
import { parseEmail } from './users.ts'

test('an email is trimmed and lowered', () => {
  expect(parseEmail(' Kim@Example.com\n')).toBe('kim@example.com')
})

test.each(['', 'kim', 'kim@a@example.com', '\u212Aim@example.com'])('%j is no email', (text) => {
  expect(() => parseEmail(text)).toThrow(expect.objectContaining({ code: 'INVALID_EMAIL' }))
})
