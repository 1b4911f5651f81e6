import { createMask } from '@workbench/common'
import { expect, test } from 'vitest'
import { maskJson, redactText } from './redact.ts'

const redactJson = (value, secrets) => JSON.parse(maskJson(value, createMask(secrets)))
const SECRET = 'se"cret/with space\\'

test('masks a secret in values, keys, URLs and nested JSON text', () => {
  const value = {
    [SECRET]: [`a ${SECRET} b`],
    url: `?k=${encodeURIComponent(SECRET)}`,
    form: String(new URLSearchParams({ k: SECRET })),
    body: JSON.stringify({ k: SECRET }),
    nested: JSON.stringify(JSON.stringify(SECRET)),
  }
  expect(redactJson(value, [])).toEqual(value)
  expect(redactJson(value, [SECRET])).toEqual({
    '[redacted]': ['a [redacted] b'],
    url: '?k=[redacted]',
    form: 'k=[redacted]',
    body: '{"k":"[redacted]"}',
    nested: JSON.stringify('"[redacted]"'),
  })
})

test('keeps the JSON whole when the secret is a number', () => {
  expect(redactJson({ pin: 123456789, other: 5n }, ['123456789'])).toEqual({
    pin: '[redacted]',
    other: '5',
  })
})

test('masks the longer of two secrets whole, and leaves a very short one', () => {
  expect(redactText('abcdefgh-tail a', ['abcdefgh', 'abcdefgh-tail', 'a'])).toBe('[redacted] a')
})

test('nothing becomes null', () => {
  expect(redactJson(undefined, [])).toBeNull()
})
