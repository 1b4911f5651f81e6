import { isRecord, parseJson, stringifyJson } from '@workbench/common'
import { type JsonSchema, upgradeSchema } from '@workbench/plugin-sdk'

const TYPES: unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']

/**
 * A tool's output schema as it is listed. The official 1.x client compiles every one as it lists
 * tools, and one that it cannot compile costs the agent the whole list. So this throws for those.
 */
export function listedOutputSchema(declared: JsonSchema): JsonSchema {
  const root = upgradeSchema(declared)
  const text = stringifyJson(root, (_key, value) => {
    if (!isRecord(value)) return value
    if (!isCompilable(value, root)) throw new TypeError('A client could not compile it.')
    const copy = { ...value }
    // That client takes two schemas with one id for the same.
    if (typeof copy.$id === 'string') delete copy.$id
    // It reads draft 7, where `items` would apply to the items of the prefix too.
    if (Array.isArray(copy.prefixItems)) delete copy.items
    return copy
  })
  return parseJson(text) as JsonSchema
}

/** A map of properties comes here too. Its values are objects, so none of this applies to it. */
function isCompilable(schema: JsonSchema, root: JsonSchema): boolean {
  const { $ref, type, pattern, patternProperties, enum: values } = schema
  const patterns = isRecord(patternProperties) ? Object.keys(patternProperties) : []
  for (const source of typeof pattern === 'string' ? [pattern, ...patterns] : patterns) {
    new RegExp(source, 'u')
  }
  const types = typeof type === 'string' ? [type] : Array.isArray(type) ? type : []
  if (types.some((it) => !TYPES.includes(it))) return false
  if (Array.isArray(values) && values.length === 0) return false
  return typeof $ref !== 'string' || targetOf($ref, root) !== undefined
}

function targetOf(ref: string, root: JsonSchema): unknown {
  const [start, ...keys] = decodeURIComponent(ref).split('/')
  let target: unknown = start === '#' ? root : undefined
  for (const key of keys) target = Object(target)[key.replaceAll('~1', '/').replaceAll('~0', '~')]
  return target
}
