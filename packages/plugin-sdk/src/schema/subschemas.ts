import { isRecord } from '@workbench/common'
import { COMBINATORS, type JsonSchema } from './json-schema.ts'

/** Keywords whose value is a schema or a list of them. Others, such as `default`, hold data. */
const HOLDS_SCHEMAS = new Set([
  ...COMBINATORS,
  'items',
  'prefixItems',
  'additionalItems',
  'unevaluatedItems',
  'contains',
  'additionalProperties',
  'unevaluatedProperties',
  'propertyNames',
  'not',
  'if',
  'then',
  'else',
])
export const HOLDS_NAMED_SCHEMAS = new Set([
  'properties',
  'patternProperties',
  'dependentSchemas',
  '$defs',
  'definitions',
])

/** A copy of a schema in which each schema directly within it has gone through `change`. */
export function mapSubschemas(schema: JsonSchema, change: (it: JsonSchema) => JsonSchema) {
  const inner = (value: unknown) => (isRecord(value) ? change(value) : value)
  const copy = { ...schema }
  for (const keyword of Object.keys(copy)) {
    const value = copy[keyword]
    if (HOLDS_SCHEMAS.has(keyword)) {
      copy[keyword] = Array.isArray(value) ? value.map(inner) : inner(value)
    } else if (HOLDS_NAMED_SCHEMAS.has(keyword) && isRecord(value)) {
      const named = Object.entries(value).map(([name, it]) => [name, inner(it)])
      copy[keyword] = Object.fromEntries(named)
    }
  }
  return copy
}
