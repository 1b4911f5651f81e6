import { expect, test } from 'vitest'
import { ExactNumber } from './exact-number.ts'
import { parseJson, stringifyJson } from './json.ts'

const LONG = [
  '9007199254740993',
  '-1234567890123456789',
  '1000000000000000000000',
  '0.1234567890123456789',
  '1.0000000000000000001',
  '123456789012345678.5e-3',
  '1e400',
  '-2.5E-400',
]

test.each(LONG)('%s keeps its digits wherever it stands', (digits) => {
  expect(JSON.stringify(JSON.parse(digits))).not.toBe(digits)
  for (let pad = 0; pad < 20; pad++) {
    const inText = JSON.stringify(`${'\\'.repeat(pad)}", ${digits}, \\`)
    const json = `{"a":${inText},"__proto__":${digits},"b":[${digits},${inText},${digits}]}`
    expect(stringifyJson(parseJson(json))).toBe(json)
    expect(stringifyJson(parseJson(' '.repeat(pad) + digits))).toBe(digits)
  }
})

test('a number that a double holds is an ordinary number', () => {
  const json =
    '[9007199254740991, 0.30000000000000004, 1.500000000000000000, 1e21, 1e-300, -0, 0e999, 0.000012345678901234568]'
  expect(parseJson(json)).toStrictEqual(JSON.parse(json))
  expect(parseJson(json).every((item) => typeof item === 'number')).toBe(true)
})

test.each([
  '[12345678901234567890,]',
  '[012345678901234567890]',
  '{12345678901234567890 :1}',
  '{ 12345678901234567890 :1}',
  '{"a":1,1e400\n:1}',
])('%s fails as it does in JSON.parse', (json) => {
  const messageOf = (parse) => {
    try {
      return parse(json)
    } catch (error) {
      return error.message
    }
  }
  expect(messageOf(parseJson)).toBe(messageOf(JSON.parse))
})

test('code that expects a plain number gets the digits, or an error', () => {
  const id = new ExactNumber('1234567890123456789')
  // biome-ignore lint/style/useTemplate: Concatenation asks for another conversion than a template.
  expect([`${id}`, '/' + id, BigInt(id), JSON.stringify(id)]).toEqual([
    '1234567890123456789',
    '/1234567890123456789',
    1234567890123456789n,
    '"1234567890123456789"',
  ])
  expect(() => id + 1).toThrow(TypeError)
  expect(new ExactNumber('0.50000000000000000001') * 2).toBe(1)
})
