// Servers seldom name their draft, or name the wrong one. So each old keyword is known by its shape,
// and `$schema` counts only where one spelling has had two meanings.
import { unescape as percentDecode } from 'node:querystring'
import { isRecord } from '@workbench/common'
import { type JsonSchema, listOf } from './json-schema.ts'
import { HOLDS_NAMED_SCHEMAS, mapSubschemas } from './subschemas.ts'

/** What nests deeper is taken to allow anything. */
const MAX_DEPTH = 64
const BEFORE_2019 = /draft-0\d/
const ANCHOR = /^#[a-z_][\w.-]*$/i
/** What may stay beside a `$ref` that hides its neighbours, since it checks nothing. */
const BESIDE_REF =
  /^(\$ref|\$defs|definitions|\$comment|title|description|default|examples?|deprecated|readOnly|writeOnly|nullable|x-.*)$/
/** Each of these would refuse `null` whatever `type` says. */
const COMPOSED = ['$ref', 'allOf', 'not']

/**
 * A copy of a schema in JSON Schema 2020-12, with the same meaning and no `$schema`. It reads drafts
 * 3 to 2019-09, and OpenAPI 3.0's `nullable`.
 */
export function upgradeSchema(root: JsonSchema): JsonSchema {
  const refHidesRest = BEFORE_2019.test(String(root.$schema))
  const withOldId: [JsonSchema, string][] = []
  let refersById = false

  function upgrade(source: JsonSchema, depth: number): JsonSchema {
    if (depth > MAX_DEPTH) return {}
    const { $ref } = source
    const hasRef = typeof $ref === 'string'
    // Generators put `type` and `properties` beside a root's `$ref`, and mean them.
    const schema = hasRef && refHidesRest && depth > 0 ? withoutHidden(source) : { ...source }
    if (hasRef) schema.$ref = upgradeRef(root, $ref)
    refersById ||= hasRef && !$ref.startsWith('#')
    const oldId = takeId(schema)
    for (const step of STEPS) step(schema)
    const upgraded = mapSubschemas(schema, (it) => upgrade(it, depth + 1))
    if (oldId) withOldId.push([upgraded, oldId])
    return upgraded
  }

  const upgraded = upgrade(root, 0)
  // An `$id` changes what each "#/…" below it means, so it is kept only where something needs it.
  if (refersById) for (const [schema, id] of withOldId) schema.$id ??= id
  return upgraded
}

const withoutHidden = (schema: JsonSchema): JsonSchema =>
  Object.fromEntries(Object.entries(schema).filter(([keyword]) => BESIDE_REF.test(keyword)))

function take(schema: JsonSchema, keyword: string): unknown {
  const value = schema[keyword]
  if (value !== undefined) delete schema[keyword]
  return value
}

/** Makes an id that is a fragment an anchor, and gives any other that draft 4's `id` held. */
function takeId(schema: JsonSchema): string | undefined {
  const isOld = typeof schema.id === 'string'
  const isFragment = typeof schema.$id === 'string' && schema.$id.startsWith('#')
  if (!isOld && !isFragment) return undefined
  const id = String(take(schema, isOld ? 'id' : '$id'))
  if (ANCHOR.test(id)) schema.$anchor ??= id.slice(1)
  return id.split('#')[0]
}

/** Each changes a schema's own keywords in place, and nothing that it shares with the source. */
const STEPS: ((schema: JsonSchema) => void)[] = [
  function renamed(schema) {
    take(schema, '$schema')
    take(schema, '$recursiveAnchor')
    if (schema.$recursiveRef) schema.$ref = take(schema, '$recursiveRef')
    if (schema.divisibleBy) schema.multipleOf = take(schema, 'divisibleBy')
    if (schema.definitions && !schema.$defs) schema.$defs = take(schema, 'definitions')
  },

  function bounds(schema) {
    for (const [exclusive, bound] of BOUNDS) {
      if (typeof schema[exclusive] !== 'boolean') continue
      if (take(schema, exclusive) && bound in schema) schema[exclusive] = take(schema, bound)
    }
  },

  function tuple(schema) {
    const rest = take(schema, 'additionalItems')
    if (!Array.isArray(schema.items)) return
    schema.prefixItems = take(schema, 'items')
    if (rest !== undefined) schema.items = rest
  },

  function dependencies(schema) {
    if (!isRecord(schema.dependencies)) return
    const all = Object.entries(take(schema, 'dependencies') as JsonSchema)
    const isNames = ([, it]: [string, unknown]) => Array.isArray(it) || typeof it === 'string'
    const add = (keyword: string, entries: [string, unknown][]) => {
      if (entries.length === 0) return
      schema[keyword] = { ...Object.fromEntries(entries), ...Object(schema[keyword]) }
    }
    add(
      'dependentRequired',
      all.filter(isNames).map(([name, it]) => [name, [it].flat()]),
    )
    add(
      'dependentSchemas',
      all.filter((it) => !isNames(it)),
    )
  },

  // In draft 3, a property says itself that it is required.
  function required(schema) {
    if (typeof schema.required === 'boolean') delete schema.required
    const { properties } = schema
    if (!isRecord(properties)) return
    const names = Object.keys(properties).filter(
      (name) => Object(properties[name]).required === true,
    )
    if (names.length > 0) schema.required = [...new Set([...listOf(schema.required), ...names])]
  },

  function draft3Types(schema) {
    const more: unknown[] = []
    if (typeof schema.extends === 'object') more.push(...[take(schema, 'extends')].flat())
    if (schema.disallow) more.push({ not: { type: take(schema, 'disallow') } })
    const types = schema.type === 'any' ? ['any'] : listOf(schema.type)
    if (types.includes('any')) delete schema.type
    else if (types.some(isRecord)) {
      delete schema.type
      more.push({ anyOf: types.map((type) => (isRecord(type) ? type : { type })) })
    }
    if (more.length > 0) schema.allOf = [...listOf(schema.allOf), ...more]
  },

  function nullable(schema) {
    if (typeof schema.nullable !== 'boolean' || !take(schema, 'nullable')) return
    const NULL = { type: 'null' }
    const plus = (list: unknown[], item: unknown) => (list.includes(item) ? list : [...list, item])
    if (schema.type) schema.type = plus([schema.type].flat(), 'null')
    if ('const' in schema) schema.enum = [take(schema, 'const')]
    if (Array.isArray(schema.enum)) schema.enum = plus(schema.enum, null)

    const composed = COMPOSED.filter((keyword) => keyword in schema)
    if (composed.length > 0 || schema.oneOf) {
      // A branch of `oneOf` may allow null too, so null cannot be one more of them.
      const moved = [...composed, 'oneOf', 'anyOf'].filter((keyword) => keyword in schema)
      const branch = Object.fromEntries(moved.map((keyword) => [keyword, take(schema, keyword)]))
      schema.anyOf = [branch, NULL]
    } else if (Array.isArray(schema.anyOf)) schema.anyOf = [...schema.anyOf, NULL]
  },
]

const BOUNDS = [
  ['exclusiveMinimum', 'minimum'],
  ['exclusiveMaximum', 'maximum'],
] as const

/** A pointer such as `#/definitions/pair/items/0`, with the keywords on its way as they now are. */
function upgradeRef(root: JsonSchema, ref: string): string {
  if (!ref.startsWith('#/')) return ref
  const parts = ref.split('/')
  let at: unknown = root
  let isName = false
  for (const [index, part] of parts.entries()) {
    if (index === 0) continue
    if (typeof at !== 'object' || at === null) break
    const key = percentDecode(part).replaceAll('~1', '/').replaceAll('~0', '~')
    const isKeyword: boolean = !isName && isRecord(at)
    if (isKeyword) parts[index] = movedTo(at as JsonSchema, key) ?? part
    isName = isKeyword && (HOLDS_NAMED_SCHEMAS.has(key) || key === 'dependencies')
    at = Reflect.get(at, key)
  }
  return parts.join('/')
}

function movedTo(schema: JsonSchema, keyword: string): string | undefined {
  if (keyword === 'definitions' && schema.definitions && !schema.$defs) return '$defs'
  if (keyword === 'dependencies') return 'dependentSchemas'
  if (!Array.isArray(schema.items)) return undefined
  if (keyword === 'items') return 'prefixItems'
  return keyword === 'additionalItems' ? 'items' : undefined
}
