import { isRecord } from '@workbench/common'
import { COMBINATORS, COMPOSING_KEYWORDS, hasType, type JsonSchema } from './json-schema.ts'
import { objectRoot } from './object-root.ts'

const MAX_DEPTH = 64
/** Keywords whose value is a schema or a list of them. Others, such as `default`, hold data. */
const HOLDS_SCHEMAS = new Set([
  ...COMBINATORS,
  'items',
  'prefixItems',
  'additionalItems',
  'contains',
  'additionalProperties',
  'propertyNames',
  'not',
  'if',
  'then',
  'else',
])
const HOLDS_NAMED_SCHEMAS = new Set([
  'properties',
  'patternProperties',
  'dependentSchemas',
  '$defs',
  'definitions',
])
const INTO_ROOT_BRANCHES = /^#($|\/(anyOf|oneOf|allOf)\/)/
const ORIGINAL_ROOT = 'originalRoot'

/**
 * A copy that strict clients accept: an object at the root with no `anyOf`, `oneOf` or `allOf`,
 * `items` on every array, and no `$schema`. Takes anything, since remote servers send anything.
 */
export function portableSchema(json: unknown): JsonSchema {
  const { $schema: _, ...source } = isRecord(json) ? json : {}
  let pointsIntoRoot = false
  const root = rewrite(source, (schema) => {
    pointsIntoRoot ||= INTO_ROOT_BRANCHES.test(refOf(schema))
    return withItems(schema)
  })
  const flat = objectRoot(root)
  if (!pointsIntoRoot || !COMPOSING_KEYWORDS.some((keyword) => keyword in root)) return flat

  // A `$ref` may point into a branch that was merged away, so the original root moves to `$defs`.
  let needsOriginal = false
  const repoint = (schema: JsonSchema) => {
    if (!INTO_ROOT_BRANCHES.test(refOf(schema))) return schema
    needsOriginal = true
    return { ...schema, $ref: refOf(schema).replace('#', () => `#/$defs/${ORIGINAL_ROOT}`) }
  }
  const result = rewrite(flat, repoint)
  if (!needsOriginal) return result
  const { $defs: _defs, definitions: _definitions, ...original } = root
  const $defs = isRecord(result.$defs) ? result.$defs : {}
  return { ...result, $defs: { ...$defs, [ORIGINAL_ROOT]: rewrite(original, repoint) } }
}

const refOf = ({ $ref }: JsonSchema) => (typeof $ref === 'string' ? $ref : '')

function withItems(schema: JsonSchema): JsonSchema {
  if (Array.isArray(schema.items)) {
    const { items, additionalItems, ...rest } = schema
    return withItems({ ...rest, prefixItems: items, items: additionalItems })
  }
  if (!hasType(schema, 'array') || isRecord(schema.items)) return schema
  const length = Array.isArray(schema.prefixItems) ? schema.prefixItems.length : 0
  return { ...schema, items: {}, ...(schema.items === false && { maxItems: length }) }
}

/** Copies a schema, passing it and each schema within it through `change`. */
function rewrite(
  schema: JsonSchema,
  change: (it: JsonSchema) => JsonSchema,
  depth = 0,
): JsonSchema {
  if (depth > MAX_DEPTH) return {}
  const inner = (value: unknown) => (isRecord(value) ? rewrite(value, change, depth + 1) : value)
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
  return change(copy)
}
