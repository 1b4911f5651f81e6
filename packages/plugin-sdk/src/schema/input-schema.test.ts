import { toStandardJsonSchema } from '@valibot/to-json-schema'
import { ExactNumber } from '@workbench/common'
import { type } from 'arktype'
import * as v from 'valibot'
import { describe, expect, test } from 'vitest'
import * as mini from 'zod/mini'
import { inputSchemaProblem, loadJsonSchemaCompiler, verifyInputSchema } from './input-schema.ts'
import { prepareSchema } from './prepare.ts'

const parse = (schema, args) => prepareSchema(schema).parse(args)

async function issuesFor(schema, args) {
  const error = await parse(schema, args).catch((it) => it)
  expect(error.code).toBe('INVALID_ARGS')
  return error.details.issues
}

const object = (properties, rest) => ({ type: 'object', properties, ...rest })
const string = { type: 'string' }
const notBlank = (text) => text.trim() !== ''

const bareValibot = v.object({
  query: v.pipe(v.string(), v.check(notBlank), v.description('What to find')),
  limit: v.optional(v.pipe(v.number(), v.maxValue(50)), 10),
  filters: v.optional(v.array(v.object({ name: v.string() }))),
  extra: v.optional(v.record(v.string(), v.unknown())),
})

describe.each([
  ['Valibot', toStandardJsonSchema(bareValibot)],
  [
    'ArkType',
    type({
      query: type('string').describe('What to find').narrow(notBlank),
      limit: 'number <= 50 = 10',
      'filters?': type({ name: 'string' }).array(),
      'extra?': 'Record<string, unknown>',
    }),
  ],
  [
    'Zod Mini',
    mini.object({
      query: mini.string().check(mini.refine(notBlank), mini.describe('What to find')),
      limit: mini._default(mini.number().check(mini.lte(50)), 10),
      filters: mini.optional(mini.array(mini.object({ name: mini.string() }))),
      extra: mini.optional(mini.record(mini.string(), mini.unknown())),
    }),
  ],
  [
    'plain JSON Schema',
    object(
      {
        query: { type: 'string', pattern: '\\S', description: 'What to find' },
        limit: { type: 'number', maximum: 50, default: 10 },
        filters: { type: 'array', items: { $ref: '#/$defs/filter' } },
        extra: { type: 'object' },
      },
      { required: ['query'], $defs: { filter: object({ name: string }, { required: ['name'] }) } },
    ),
  ],
])('%s', (_, schema) => {
  test('is listed', async () => {
    await verifyInputSchema(schema)
    expect(prepareSchema(schema).json()).toMatchObject({
      type: 'object',
      required: ['query'],
      properties: {
        query: { type: 'string', description: 'What to find' },
        limit: { type: 'number', maximum: 50, default: 10 },
      },
    })
  })

  test('fills in defaults, parses JSON strings and keeps long numbers', async () => {
    const id = new ExactNumber('1234567890123456789')
    const args = Object.freeze({ query: id, filters: '[{"name":"a"}]', extra: { id } })
    const parsed = await parse(schema, args)
    expect(parsed).toMatchObject({ query: String(id), limit: 10, filters: [{ name: 'a' }] })
    expect(parsed.extra.id).toBe(id)
    expect(await issuesFor(schema, { query: 'a', limit: id })).toMatchObject([{ path: 'limit' }])
  })

  test.each([
    [['query'], undefined],
    [['query'], { query: ' ' }],
    [['filters.0.name', 'limit'], { query: 'a', limit: 51, filters: [{ name: 1 }] }],
    [['qeury', 'query'], { qeury: 'a' }],
  ])('names %j', async (paths, args) => {
    expect((await issuesFor(schema, args)).map((it) => it.path).sort()).toEqual(paths)
  })

  test('refuses an unknown argument that the library alone lets by', async () => {
    const args = { query: 'a', filters: [{ name: 'a', nmae: 'b' }] }
    const alone = schema['~standard']
      ? schema['~standard'].validate(args).issues
      : (await loadJsonSchemaCompiler())(schema)(structuredClone(args))
    expect(alone ?? []).toEqual([])
    expect(await issuesFor(schema, args)).toEqual([
      { path: 'filters.0.nmae', message: 'Unknown argument (expected name)' },
    ])
  })
})

test.each([
  [object({ a: string }, { additionalProperties: true })],
  [object({ a: string }, { patternProperties: { '^x': { type: 'number' } } })],
  [object({ a: string }, { allOf: [{ properties: { x: {} } }] })],
  [object({ a: string }, { if: { required: ['a'] }, else: { properties: { x: {} } } })],
  [{ type: 'object' }],
])('plain JSON Schema can take more than its own properties: %j', async (schema) => {
  expect(await parse(schema, { x: 1 })).toEqual({ x: 1 })
})

test('plain JSON Schema checks formats, the branches of a root, and draft 7 tuples', async () => {
  const dated = object({ on: { type: 'string', format: 'date' }, state: { enum: ['open'] } })
  expect(await issuesFor(dated, { on: '1 May', state: 'shut' })).toEqual([
    { path: 'on', message: 'must match format "date"' },
    { path: 'state', message: 'must be equal to one of the allowed values ("open")' },
  ])
  const oneOf = [{ required: ['id'] }, { required: ['name'] }]
  const either = object({ id: string, name: string }, { oneOf })
  expect(await parse(either, { id: 'a' })).toEqual({ id: 'a' })
  expect(await issuesFor(either, { id: 'a', name: 'b' })).toMatchObject([{ path: '' }])
  expect(await issuesFor(either, { id: 'a', x: 1 })).toMatchObject([{ path: 'x' }])
  const $schema = 'http://json-schema.org/draft-07/schema#'
  const pair = object({ pair: { type: 'array', items: [string, string] } }, { $schema })
  expect(await issuesFor(pair, { pair: ['a', 1] })).toMatchObject([{ path: 'pair.1' }])
})

test('a lenient check leaves formats and defaults to the server', async () => {
  const schema = object({ on: { type: 'string', format: 'date', default: null }, n: string })
  const check = (await loadJsonSchemaCompiler())(schema, { lenient: true })
  const args = { n: 1 }
  expect(check(args)).toEqual([{ path: 'n', message: 'must be string' }])
  expect(args).toEqual({ n: 1 })
  expect([check({ on: null }), check({ on: '1 May' })]).toEqual([[], []])
})

test('says why a schema cannot be used', async () => {
  expect(inputSchemaProblem(bareValibot)).toMatch(/Wrap it in toStandardJsonSchema/)
  expect(inputSchemaProblem({ query: mini.string() })).toMatch(/is not a schema/)
  await expect(verifyInputSchema(object({ a: { type: 'text' } }))).rejects.toThrow(
    /not valid: properties\.a\.type must be equal to one of .*"string"/,
  )
  await expect(verifyInputSchema(object({ a: { $ref: '#/gone' } }))).rejects.toThrow('#/gone')
})

test.each([
  ['keyword "maxlength"', object({ a: { type: 'string', maxlength: 3 } })],
  ['keyword "requird"', object({ a: string }, { requird: ['a'] })],
  ['format "emial"', object({ a: { type: 'string', format: 'emial' } })],
])('refuses the misspelt %s, except in a remote schema', async (named, schema) => {
  await expect(verifyInputSchema(schema)).rejects.toThrow(`unknown ${named}`)
  expect((await loadJsonSchemaCompiler())(schema, { lenient: true })({ a: 'too long' })).toEqual([])
})

test('takes a schema with notes', async () => {
  const link = { type: 'string', format: 'iri', example: 'a', 'x-order': 1, nullable: true }
  const text = { $anchor: 'text', type: 'string', deprecated: true }
  const schema = object({ link, text }, { title: 'Page', $comment: 'A note' })
  expect(await parse(schema, { link: 'a', text: 'b' })).toEqual({ link: 'a', text: 'b' })
})
