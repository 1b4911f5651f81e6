import { isRecord } from '@workbench/common'

export type JsonSchema = Record<string, unknown>

export const COMBINATORS = ['anyOf', 'oneOf', 'allOf']

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : []
}

export function hasType(schema: JsonSchema, type: string): boolean {
  return schema.type === type || listOf(schema.type).includes(type)
}

/** Follows a reference within the same document, such as `#/$defs/node`. */
export function resolveRef(root: JsonSchema, ref: unknown): JsonSchema | undefined {
  if (typeof ref !== 'string' || !/^#(\/|$)/.test(ref)) return undefined
  let target: unknown = root
  for (const part of ref.split('/').slice(1)) {
    const key = part.replaceAll('~1', '/').replaceAll('~0', '~')
    target = typeof target === 'object' && target !== null ? Reflect.get(target, key) : undefined
  }
  return isRecord(target) ? target : undefined
}
