import { expect, test } from 'vitest'
import { isQuick, run } from './check-arguments.ts'

const of = (a, value) => ({
  schema: JSON.stringify({ type: 'object', properties: { a }, $defs: { any: {} } }),
  args: JSON.stringify({ a: value }),
})

test('a check needs no time limit once its schema is compiled', () => {
  const input = of({ type: 'string', maxLength: 77 }, 'text')
  expect(isQuick(input)).toBe(false)
  run(input)
  expect(isQuick(input)).toBe(true)
})

test.each([
  ['a reference', { $ref: '#/$defs/any' }, 1],
  ['a pattern', { pattern: '^a' }, 'a'],
  ['many values', { uniqueItems: true }, Array.from({ length: 300 }, (_, at) => [at])],
  ['many readings of a long text', { allOf: Array(400).fill({ minLength: 1 }) }, 'a'.repeat(9000)],
])('a check keeps its time limit with %s', (_, schema, value) => {
  const input = of(schema, value)
  run(input)
  expect(isQuick(input)).toBe(false)
})
