import { expect, test } from 'vitest'
import { compileJsonSchema } from './ajv.ts'
import { portableSchema } from './portable.ts'
import { upgradeSchema } from './upgrade.ts'

const [string, number] = [{ type: 'string' }, { type: 'number' }]
const DRAFT_4 = 'http://json-schema.org/draft-04/schema#'
const ref = ($ref, rest) => ({ $ref, ...rest })

test.each([
  [
    'exclusive bounds',
    { minimum: 0, exclusiveMinimum: true, maximum: 5, exclusiveMaximum: false },
    [1, 5],
    [0, 6],
  ],
  [
    'a tuple',
    { items: [string, number], additionalItems: false },
    [['a', 1], ['a']],
    [[1], ['a', 1, 2]],
  ],
  ['the rest of a tuple', { items: [string], additionalItems: number }, [['a', 1]], [['a', 'b']]],
  ['additionalItems with no tuple', { items: string, additionalItems: false }, [['a', 'b']], [[1]]],
  [
    'dependencies',
    { dependencies: { a: ['b'], c: 'd', e: { properties: { f: { required: true } } } } },
    [
      { a: 1, b: 1 },
      { e: 1, f: 1 },
    ],
    [{ a: 1 }, { c: 1 }, { e: 1 }],
  ],
  ['nullable', { ...string, nullable: true }, ['a', null], [1]],
  ['not nullable', { ...string, nullable: false }, ['a'], [null]],
  ['a nullable enum', { ...string, enum: ['a'], nullable: true }, ['a', null], ['b']],
  ['a nullable reference', ref('#/definitions/word', { nullable: true }), ['a', null], [1]],
  [
    'a nullable choice',
    { oneOf: [{ ...string, nullable: true }, number], nullable: true },
    ['a', 1, null],
    [true],
  ],
  [
    'required: true',
    { required: true, properties: { a: { required: true }, b: { required: false } } },
    [{ a: 1 }],
    [{ b: 1 }, undefined],
  ],
  ['draft 3 types', { type: ['string', { type: 'integer', divisibleBy: 2 }] }, ['a', 4], [3, null]],
  [
    'any and disallow',
    { type: 'any', disallow: 'string', extends: { maximum: 3 } },
    [3, null],
    ['a', 4],
  ],
  ['a pointer through a tuple', ref('#/definitions/pair/items/1'), [1], ['a']],
  [
    'a pointer through a property named like a keyword',
    ref('#/definitions/odd/properties/definitions'),
    [1],
    ['a'],
  ],
  ['an id that is a fragment', ref('#word'), ['a'], [1]],
  ['an id that is an address', ref('https://example.com/count'), [1], ['a']],
  ['neighbours that a $ref hides', ref('#/definitions/word', { maxLength: 1 }), ['long'], [1]],
])('%s keeps its meaning', (_, value, good, bad) => {
  const definitions = {
    word: { id: '#word', ...string },
    count: { id: 'https://example.com/count#', ...number },
    pair: { items: [string, number] },
    odd: { properties: { definitions: number } },
  }
  const source = { $schema: DRAFT_4, type: 'object', properties: { value }, definitions }
  const before = structuredClone(source)
  for (const convert of [upgradeSchema, portableSchema]) {
    // It throws for a schema that is not valid 2020-12, or that has an unknown keyword.
    const check = compileJsonSchema(convert(source))
    const passes = (it) => check(it === undefined ? {} : { value: it }).length === 0
    expect([good.filter(passes), bad.filter(passes)]).toEqual([good, []])
    expect(JSON.stringify(convert(source))).not.toMatch(/"(nullable|dependencies|id|\$schema)":/)
  }
  expect(source).toEqual(before)
})

test('leaves a 2020-12 schema, its data and its property names as they are', () => {
  const old = { id: 'x', nullable: true, required: true, definitions: {} }
  const schema = {
    properties: { id: string, nullable: string, dependencies: ref('#/$defs/a', { maxLength: 1 }) },
    default: old,
    enum: [old],
    $defs: { a: { exclusiveMinimum: 0, prefixItems: [string], items: false } },
  }
  expect(upgradeSchema(schema)).toEqual(schema)
})
