import { canonicalJson, isRecord } from '@workbench/common'
import { COMPOSING_KEYWORDS, hasType, type JsonSchema, listOf, resolveRef } from './json-schema.ts'

const MAX_DEPTH = 64
/** Branches that share references can make the required names cost branches times names. */
const MAX_REQUIRED_STEPS = 100_000

/**
 * One object schema in place of a root made of branches: it has the properties of them all, and
 * requires those that every choice requires. It is looser than the original, which still validates.
 * It takes time in proportion to the schema's size, since a remote server may send any schema.
 */
export function objectRoot(root: JsonSchema): JsonSchema {
  const declarations = new Map<string, unknown[]>()
  const requiredBy = new Map<JsonSchema, Set<string>>()
  let steps = 0

  /** Notes the properties of `schema` and its branches, and returns the names that it requires. */
  function visit(schema: JsonSchema, depth: number): Set<string> {
    const seen = requiredBy.get(schema)
    if (seen || depth > MAX_DEPTH) return seen ?? new Set()
    const required = new Set(listOf(schema.required).map(String))
    requiredBy.set(schema, required)
    for (const [name, it] of Object.entries(isRecord(schema.properties) ? schema.properties : {})) {
      const earlier = declarations.get(name)
      if (earlier) earlier.push(it)
      else declarations.set(name, [it])
    }

    const visitAll = (all: unknown[]) => objectsIn(all).map((it) => visit(it, depth + 1))
    const parts = visitAll([...listOf(schema.allOf), resolveRef(root, schema.$ref)])
    const choices = visitAll([...listOf(schema.anyOf), ...listOf(schema.oneOf)])
    const inEveryChoice = (name: string) => choices.every((it) => ++steps && it.has(name))
    for (const [index, names] of [...parts, ...choices.slice(0, 1)].entries()) {
      for (const name of names) {
        if (++steps > MAX_REQUIRED_STEPS) return required
        if (index < parts.length || inEveryChoice(name)) required.add(name)
      }
    }
    return required
  }

  const required = [...visit(root, 0)]
  const kept = Object.entries(root).filter(([keyword]) => !COMPOSING_KEYWORDS.includes(keyword))
  return {
    ...Object.fromEntries(kept),
    type: 'object',
    properties: Object.fromEntries([...declarations].map(([name, all]) => [name, anyOf(all)])),
    ...(required.length > 0 && { required }),
  }
}

/** Leaves out branches such as `null`, which arguments can never take. */
function objectsIn(branches: unknown[]): JsonSchema[] {
  return branches.filter(isRecord).filter((it) => it.type === undefined || hasType(it, 'object'))
}

function anyOf(schemas: unknown[]): unknown {
  if (schemas.length === 1) return schemas[0]
  const distinct = [...new Map(schemas.map((it) => [canonicalJson(it), it])).values()]
  return distinct.length === 1 ? distinct[0] : { anyOf: distinct }
}
