import { isRecord } from '@workbench/common'
import type { Side } from './input-schema.ts'
import { isContainer, type JsonPath } from './json-paths.ts'
import {
  alternatives,
  COMPOSING_KEYWORDS,
  hasType,
  type JsonSchema,
  listOf,
  resolveRef,
  schemasAt,
} from './json-schema.ts'

/** A property of the arguments that the JSON Schema does not declare. */
export interface Undeclared {
  path: JsonPath
  /** The schemas that apply to the object that holds it. */
  schemas: JsonSchema[]
  /** Some branch of a union takes it, and only the validator knows which branch applies. */
  isAmbiguous: boolean
}

const INDIRECT_KEYWORDS = [...COMPOSING_KEYWORDS, 'then', 'else', 'dependentSchemas']

/**
 * The properties of `args`, at any depth, that the schema does not declare. An object that lists
 * its `properties` takes no others, unless `additionalProperties` or a keyword like it says so.
 */
export function findUndeclared(json: (side: Side) => JsonSchema, args: unknown): Undeclared[] {
  const found: Undeclared[] = []
  const path: JsonPath = []

  function visit(side: Side, given: unknown[], value: object, inUnion: boolean): void {
    const { schemas, isUnion } = applicable(json(side), given, value)
    if (schemas.every(takesAnything)) {
      // In `z.unknown().pipe(object)`, only the output side shows the object.
      if (side === 'input') visit('output', schemasAtPath(json('output'), path), value, true)
      return
    }
    const isAmbiguous = inUnion || isUnion
    const closed = Array.isArray(value) ? [] : schemas.filter(isClosed)

    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const child: unknown = Reflect.get(value, key)
      path.push(key)
      if (child !== undefined && !closed.every((schema) => declares(schema, key))) {
        const isTaken = schemas.some((schema) => declares(schema, key) || takesAnything(schema))
        if (!isTaken || isAmbiguous) {
          found.push({ path: [...path], schemas: closed, isAmbiguous: isTaken })
        }
      }
      if (isContainer(child)) {
        const inner = schemas.flatMap((schema) => schemasFor(schema, key))
        if (inner.some(isRecord)) visit(side, inner, child, isAmbiguous)
      }
      path.pop()
    }
  }

  if (isContainer(args)) visit('input', [json('input')], args, false)
  return found
}

export const declaredNames = ({ schemas }: Undeclared): string[] => [
  ...new Set(schemas.flatMap(({ properties }) => Object.keys(properties ?? {}))),
]

/** `schemasAt` runs no pattern, since it also reads the schemas of remote servers. */
function schemasFor(schema: JsonSchema, key: string | number): unknown[] {
  if (!isRecord(schema.patternProperties) || typeof key === 'number') return schemasAt(schema, key)
  const matching = Object.entries(schema.patternProperties)
    .filter(([pattern]) => new RegExp(pattern, 'u').test(key))
    .map(([, it]) => it)
  return [...schemasAt(schema, key), ...matching]
}

const declares = (schema: JsonSchema, key: string | number) =>
  schemasFor(schema, key).some((it) => it !== false)

const isClosed = (schema: JsonSchema) =>
  isRecord(schema.properties) && !schema.additionalProperties && !schema.unevaluatedProperties

const isIndirect = (schema: JsonSchema) => INDIRECT_KEYWORDS.some((keyword) => keyword in schema)

/** Whether the schema says nothing about what an object or an array holds. */
function takesAnything(schema: JsonSchema): boolean {
  const { properties, patternProperties, required, prefixItems } = schema
  if (properties || patternProperties || required || prefixItems || isIndirect(schema)) return false
  return Object.keys(schema.additionalProperties ?? schema.items ?? {}).length === 0
}

function schemasAtPath(root: JsonSchema, path: JsonPath): unknown[] {
  return path.reduce<unknown[]>(
    (schemas, key) => alternatives(root, schemas).flatMap((schema) => schemasAt(schema, key)),
    [root],
  )
}

/** `given` with the schemas that they lead to, less the branches that `value` cannot match. */
function applicable(root: JsonSchema, given: unknown[], value: object) {
  const direct = given.filter(isRecord)
  if (!direct.some(isIndirect)) return { schemas: direct, isUnion: false }
  const schemas = new Set(direct)
  let isUnion = false
  for (const schema of schemas) {
    const branches = likelyBranches(root, [...listOf(schema.anyOf), ...listOf(schema.oneOf)], value)
    isUnion ||= branches.length > 1
    const parts = [
      ...branches,
      ...listOf(schema.allOf),
      resolveRef(root, schema.$ref),
      schema.then,
      schema.else,
      ...Object.values(schema.dependentSchemas ?? {}),
    ]
    for (const part of parts) if (isRecord(part)) schemas.add(part)
  }
  return { schemas: [...schemas], isUnion }
}

/** Narrows a union by type, by constants and by required names. A test that none passes is skipped. */
function likelyBranches(root: JsonSchema, branches: unknown[], value: object): JsonSchema[] {
  const type = Array.isArray(value) ? 'array' : 'object'
  const tests = [
    (schema: JsonSchema) => schema.type === undefined || hasType(schema, type),
    ({ properties }: JsonSchema) =>
      Object.entries(properties ?? {}).every(([key, it]) => fits(it, Reflect.get(value, key))),
    ({ required }: JsonSchema) => listOf(required).every((key) => String(key) in value),
  ]
  return tests.reduce((left, test) => {
    const passing = left.filter((branch) => test(resolveRef(root, branch.$ref) ?? branch))
    return passing.length > 0 ? passing : left
  }, branches.filter(isRecord))
}

function fits(schema: unknown, value: unknown): boolean {
  if (!isRecord(schema) || value === undefined || isContainer(value)) return true
  if ('const' in schema) return schema.const === value
  return !Array.isArray(schema.enum) || schema.enum.includes(value)
}
