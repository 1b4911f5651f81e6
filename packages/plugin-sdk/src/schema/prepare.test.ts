import { randomUUID } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { z as zod4 } from 'zod'
import { z as zod3 } from 'zod3'
import { z as earlyZod4 } from 'zod3/v4'
import { prepareSchema } from './prepare.ts'

const parse = (schema, args) => prepareSchema(schema).parse(args)

async function refusedPaths(schema, args) {
  const error = await parse(schema, args).catch((it) => it)
  expect(error.code).toBe('INVALID_ARGS')
  return error.details.issues.map((issue) => issue.path)
}

const nested = (depth) => (depth === 0 ? 1 : { a: nested(depth - 1) })

describe.each([
  ['zod 4', zod4],
  ['zod 3', zod3],
  ['an early, foreign zod 4', earlyZod4],
])('%s', (_, z) => {
  const a = z.object({ a: z.number() })
  const b = z.object({ b: z.number() })
  const rename = ({ old, ...rest }) => ({ a: old, ...rest })
  const renameInPlace = (it) => Object.assign(it, { a: it.old, old: undefined })
  const tree = z.object({ kids: z.lazy(() => z.array(tree)).optional() })

  test('describes the input side, once', () => {
    const prepared = prepareSchema(
      z.object({
        query: z
          .string()
          .min(2)
          .describe('What to find')
          .transform((it) => it.length),
        limit: z.number().int().max(50).default(10),
        state: z.enum(['open', 'closed']).describe('Which').optional(),
        tags: z.array(z.any()),
        when: z.date().optional(),
      }),
    )
    expect(prepared.json()).toMatchObject({
      type: 'object',
      required: ['query', 'tags'],
      properties: {
        query: { type: 'string', minLength: 2, description: 'What to find' },
        limit: { type: 'integer', maximum: 50, default: 10 },
        state: { enum: ['open', 'closed'], description: 'Which' },
        tags: { type: 'array', items: {} },
      },
    })
    expect(prepared.json()).not.toHaveProperty('$schema')
    expect(prepared.json()).toBe(prepared.json())
  })

  test.each([
    ['x', a, { a: 1, x: 1 }],
    ['constructor', a, { a: 1, constructor: 1 }],
    ['list.1.x', z.object({ list: z.array(a).optional() }), { list: [{ a: 1 }, { a: 1, x: 1 }] }],
    ['t.0.x', z.object({ t: z.tuple([a]) }), { t: [{ a: 1, x: 1 }] }],
    ['k.x', z.record(z.string(), a), { k: { a: 1, x: 1 } }],
    ['k.x', z.object({}).catchall(a), { k: { a: 1, x: 1 } }],
    ['b', z.union([a, b]), { a: 1, b: 1 }],
    ['x', a.and(b), { a: 1, b: 1, x: 1 }],
    ['x', a.transform((it) => it.a), { a: 1, x: 1 }],
    ['x', a.refine(async () => true).brand(), { a: 1, x: 1 }],
    ['x', z.preprocess(rename, a), { old: 1, x: 1 }],
    ['x', z.unknown().pipe(a), { a: 1, x: 1 }],
    ['x', a.extend({ id: z.string().default(randomUUID) }), { a: 1, x: 1 }],
    ['x', z.preprocess(renameInPlace, a), { old: 1, x: 1 }],
    ['u.x', z.object({ u: z.union([a, z.any()]) }), { u: { a: 1, x: 1 } }],
    ['kids.0.kids.0.x', tree, { kids: [{ kids: [{ x: 1 }] }] }],
    [
      'b',
      z.discriminatedUnion('k', [b.extend({ k: z.literal('b') }), a.extend({ k: z.literal('a') })]),
      { k: 'a', a: 1, b: 1 },
    ],
  ])('refuses %s, which zod alone drops: %#', async (path, schema, args) => {
    await expect(schema.parseAsync(structuredClone(args))).resolves.toBeDefined()
    expect(await refusedPaths(schema, args)).toEqual([path])
  })

  test.each([
    [a.passthrough(), { a: 1, x: { y: 1 } }],
    [z.record(z.string(), z.any()), { x: { y: 1 } }],
    [z.union([a, b]), { b: 1 }],
    [z.union([a.extend({ b: z.string() }), a.extend({ b: z.number() })]), { a: 1, b: 1 }],
    [a.and(b), { a: 1, b: 1 }],
    [z.object({ n: a }).and(z.object({ n: b })), { n: { a: 1, b: 1 } }],
    [a.transform(({ a }) => ({ renamed: a })), { a: 1 }],
    [a.transform(({ a }) => ({ b: a, scratch: 1 })).pipe(b), { a: 1 }],
    [z.preprocess(rename, a), { old: 1 }],
    [z.preprocess((it) => ({ ...it, a: it.alias }), a), { alias: 1 }],
    [a, { a: 1, x: undefined }],
    [z.object({ list: z.array(z.preprocess(rename, a)) }), { list: Array(30).fill({ old: 1 }) }],
    [z.union([a.extend({ on: z.boolean().default(false) }), b]), { a: 1, on: false }],
    [z.object({ u: z.union([a, z.any()]) }), { u: { x: 1 } }],
  ])('raises no false alarm: %#', async (schema, args) => {
    expect(await parse(schema, args)).toEqual(await schema.parseAsync(args))
  })

  test('names a misspelt argument beside the missing one, and what a transform threw', async () => {
    expect(await refusedPaths(a, { aa: 1 })).toEqual(['aa', 'a'])
    const throwing = z.object({ url: z.string().transform((it) => new URL(it)) })
    await expect(parse(throwing, { url: 'x' })).rejects.toThrow('Invalid arguments. Invalid URL')
    await expect(parse(z.union([a, b]), {})).rejects.toThrow(/a: .*, or b: /)
  })

  test('takes an alias beside a random default, and runs an async check once', async () => {
    let checks = 0
    const withId = a.extend({ id: z.string().default(randomUUID) })
    expect(await parse(z.preprocess(rename, withId), { old: 1 })).toMatchObject({ a: 1 })
    await parse(
      a.refine(async () => ++checks),
      { a: 1 },
    )
    expect(checks).toBe(1)
  })

  test.each([[20], ['open'], [true], [['a']]])(
    'takes an alias whose value is the default, %j',
    async (value) => {
      const schema = z.preprocess(rename, z.object({ a: z.any().default(value) }))
      expect(await parse(schema, { old: value })).toEqual({ a: value })
      expect(await refusedPaths(schema, { old: value, x: value })).toEqual(['x'])
    },
  )

  test('does not list a refused argument among the expected ones', async () => {
    await expect(parse(z.union([a, b]), { a: 1, b: 1 })).rejects.toThrow(
      'b: Unknown argument (expected a)',
    )
  })

  test('leaves a strict object to report its own unknown key', async () => {
    expect(await refusedPaths(a.strict(), { a: 1, x: 1 })).toEqual([''])
  })

  test('parses JSON strings only where a string will not do', async () => {
    const schema = z.object({
      list: z.array(a).nullable(),
      tree,
      text: z.string(),
      either: z.union([z.string(), a]),
      anything: z.any(),
    })
    const texts = { text: '[1]', either: '{"a":1}', anything: '[1]' }
    const args = { list: ' ["{\\"a\\":1}"]', tree: { kids: [{ kids: '[]' }] }, ...texts }
    const expected = { list: [{ a: 1 }], tree: { kids: [{ kids: [] }] }, ...texts }
    expect(await parse(schema, JSON.stringify(args))).toEqual(expected)
    expect(await parse(schema, args)).toEqual(expected)
    expect(args.tree.kids[0].kids).toBe('[]')
    expect(await refusedPaths(schema, { ...args, list: '[{' })).toEqual(['list'])
    expect(await refusedPaths(a, '{"a":1,"x":1}')).toEqual(['x'])
  })

  test('takes no arguments as {}, and refuses nesting over 64', async () => {
    expect(await parse(z.object({ n: z.number().default(1) }), undefined)).toEqual({ n: 1 })
    const loose = z.object({ a: z.any() })
    expect(await parse(loose, nested(64))).toEqual(nested(64))
    await expect(parse(loose, nested(65))).rejects.toThrow('more than 64 levels')
    const deep = `{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`
    await expect(parse(loose, deep)).rejects.toThrow('more than 64 levels')
  })
})
