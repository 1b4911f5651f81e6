import { isRecord } from '@workbench/common'
import { COMPOSING_KEYWORDS, hasType, type JsonSchema, listOf } from './json-schema.ts'
import { objectRoot } from './object-root.ts'
import { mapSubschemas } from './subschemas.ts'
import { upgradeSchema } from './upgrade.ts'

const INTO_ROOT_BRANCHES = /^#($|\/(anyOf|oneOf|allOf)\/)/
const ORIGINAL_ROOT = 'originalRoot'

/**
 * A copy that strict clients accept: JSON Schema 2020-12 with no `$schema`, an object at the root
 * with no `anyOf`, `oneOf` or `allOf`, and `items` on every array. Takes anything, since remote servers send anything.
 */
export function portableSchema(json: unknown): JsonSchema {
  const source = upgradeSchema(isRecord(json) ? json : {})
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
  if (!hasType(schema, 'array') || isRecord(schema.items)) return schema
  if (schema.items !== false) return { ...schema, items: {} }
  const maxItems = Math.min(listOf(schema.prefixItems).length, Number(schema.maxItems ?? Infinity))
  return { ...schema, items: {}, maxItems }
}

/** Copies a schema that `upgradeSchema` has cut to a safe depth, passing each part through `change`. */
function rewrite(schema: JsonSchema, change: (it: JsonSchema) => JsonSchema): JsonSchema {
  return change(mapSubschemas(schema, (it) => rewrite(it, change)))
}
