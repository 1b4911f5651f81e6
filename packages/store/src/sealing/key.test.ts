import { expect, it } from 'vitest'
import { parseKey } from './key.ts'

const key = Buffer.alloc(32, 0xfb)
const hex = key.toString('hex')

it.each([
  hex,
  hex.toUpperCase(),
  `\ufeff ${hex}\r\n`,
  key.toString('base64'),
  key.toString('base64url'),
])('reads %j', (text) => expect(parseKey(text)).toEqual(key))

it.each([
  hex.slice(1),
  hex.slice(32),
  `${hex}00`,
  `${hex.slice(1)}g`,
  Buffer.alloc(31, 7).toString('base64'),
  Buffer.alloc(33, 7).toString('base64'),
  'correct horse battery staple',
])('refuses %j, and gives its length but not its text', (text) => {
  expect(() => parseKey(text)).toThrow(`These ${text.length} characters`)
  expect(() => parseKey(text)).toThrow(
    expect.objectContaining({ code: 'STORE_BAD_KEY', message: expect.not.stringContaining(text) }),
  )
})
