import { isRecord } from '@workbench/common'

export type JsonSchema = Record<string, unknown>

export const COMBINATORS = ['anyOf', 'oneOf', 'allOf']
export const COMPOSING_KEYWORDS = [...COMBINATORS, '$ref']

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : []
}

export function hasType(schema: JsonSchema, type: string): boolean {
  return schema.type === type || listOf(schema.type).includes(type)
}

/** The keys in a JSON Pointer (RFC 6901), such as `/items/0`. */
export function pointerKeys(pointer: string): string[] {
  const parts = pointer.split('/').slice(1)
  return parts.map((part) => part.replaceAll('~1', '/').replaceAll('~0', '~'))
}

/** Follows a reference within the same document, such as `#/$defs/node`. */
export function resolveRef(root: JsonSchema, ref: unknown): JsonSchema | undefined {
  if (typeof ref !== 'string' || !/^#(\/|$)/.test(ref)) return undefined
  let target: unknown = root
  for (const key of pointerKeys(ref)) {
    target = typeof target === 'object' && target !== null ? Reflect.get(target, key) : undefined
  }
  return isRecord(target) ? target : undefined
}

/** The plain schemas behind references and combinators. */
export function alternatives(root: JsonSchema, schemas: unknown[]): JsonSchema[] {
  const found: JsonSchema[] = []
  const queue = new Set(schemas)
  for (const schema of queue) {
    if (!isRecord(schema)) continue
    const inner = COMBINATORS.flatMap((keyword) => listOf(schema[keyword]))
    if (schema.$ref) inner.push(resolveRef(root, schema.$ref))
    for (const part of inner) queue.add(part)
    if (inner.length === 0 || schema.type || schema.properties) found.push(schema)
  }
  return found
}

/** The schemas that `schema` gives for one of an object's properties, or an array's items. */
export function schemasAt(schema: JsonSchema, key: string | number): unknown[] {
  const { properties, items } = schema
  if (typeof key === 'number') {
    // Before draft 2020-12, a tuple's schemas were a list in `items`.
    const item = Array.isArray(items) ? (items[key] ?? schema.additionalItems) : items
    return present(listOf(schema.prefixItems)[key] ?? item)
  }
  if (isRecord(properties) && Object.hasOwn(properties, key)) return [properties[key]]
  return present(schema.additionalProperties ?? schema.unevaluatedProperties)
}

const present = (schema: unknown) => (schema === undefined ? [] : [schema])
