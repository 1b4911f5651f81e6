import { expect, test } from 'vitest'
import { resolveRef } from './json-schema.ts'
import { listedName } from './listed-name.ts'
import { portableSchema } from './portable.ts'

const string = { type: 'string' }
const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) })

test('merges the branches of a root', () => {
  const branches = [object({ k: { const: 1 }, a: string }), object({ k: { const: 2 } })]
  const properties = { k: { anyOf: [{ const: 1 }, { const: 2 }] }, a: string }
  const merged = { type: 'object', properties, required: ['k'] }
  expect(portableSchema({ anyOf: [...branches, { type: 'null' }] })).toEqual(merged)
  expect(portableSchema({ oneOf: branches })).toEqual(merged)
  expect(portableSchema({ allOf: [object({ a: string }), object({ b: string })] })).toEqual(
    object({ a: string, b: string }),
  )
})

test('keeps references working when their branch is merged away', () => {
  const result = portableSchema({
    anyOf: [object({ a: string }), object({ b: { $ref: '#/anyOf/0/properties/a' } })],
  })
  expect(resolveRef(result, result.properties.b.$ref)).toEqual(string)
  const named = portableSchema({ $ref: '#/$defs/a', $defs: { a: object({ a: string }) } })
  expect(named).toMatchObject(object({ a: string }))
})

test('gives every array items, and leaves data alone', () => {
  const data = { type: 'array' }
  const { properties } = portableSchema(
    object({
      default: { anyOf: [{ type: ['array', 'null'] }], default: data },
      pair: { type: 'array', items: [string], additionalItems: false },
    }),
  )
  expect(properties).toEqual({
    default: { anyOf: [{ type: ['array', 'null'], items: {} }], default: { type: 'array' } },
    pair: { type: 'array', prefixItems: [string], items: {}, maxItems: 1 },
  })
})

test.each([undefined, true, {}, { $schema: 'x' }, { $ref: '#/missing' }])(
  'gives %j an object root',
  (schema) => expect(portableSchema(schema)).toEqual({ type: 'object', properties: {} }),
)

test('reads each branch a bounded number of times, however many there are', () => {
  let reads = 0
  const counted = (it) => new Proxy(it, { get: (...args) => ++reads && Reflect.get(...args) })
  const oneOf = Array.from({ length: 15_000 }, (_, n) =>
    object({ kind: { const: counted({ n }) }, [`p${n}`]: string }),
  )
  const { properties, required } = portableSchema({ oneOf })
  expect(reads).toBeLessThan(15_000 * 20)
  expect(properties.kind.anyOf).toHaveLength(15_000)
  expect(Object.keys(properties)).toHaveLength(15_001)
  expect(required).toEqual(['kind'])
})

test('takes a chain of references that is deeper than the stack', () => {
  const link = (n) => [n, { ...object({ [`p${n}`]: string }), $ref: `#/$defs/${n + 1}` }]
  const $defs = Object.fromEntries(Array.from({ length: 20_000 }, (_, n) => link(n)))
  expect(portableSchema({ $ref: '#/$defs/0', $defs }).properties.p9).toEqual(string)
})

test('listed names are valid, unique and stable', () => {
  const long = 'x'.repeat(64)
  const names = ['a_b', 'a.b', 'a/b', '', 'é', 'è', long, `${long}1`, `${long}2`].map(listedName)
  for (const name of names) expect(name).toMatch(/^[a-zA-Z0-9_-]{1,64}$/)
  expect(new Set(names).size).toBe(names.length)
  expect(names.map(listedName)).toEqual(names)
  expect(names.slice(0, 2)).toEqual(['a_b', 'a_b_2e7336dc'])
})
