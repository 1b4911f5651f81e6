import { isDeepStrictEqual } from 'node:util'
import { isRecord } from '@workbench/common'
import { COMBINATORS, hasType, type JsonSchema, listOf, resolveRef } from './json-schema.ts'

interface Fields {
  /** Each property's schemas, one for each branch that declares it differently. */
  properties: Map<string, unknown[]>
  required: string[]
}

export const COMPOSING_KEYWORDS = [...COMBINATORS, '$ref']

/**
 * One object schema in place of a root made of branches: it has the properties of them all, and
 * requires those that every choice requires. It is looser than the original, which still validates.
 */
export function objectRoot(root: JsonSchema): JsonSchema {
  const known = new Map<JsonSchema, Fields>()

  function fieldsOf(schema: JsonSchema): Fields {
    const seen = known.get(schema)
    if (seen) return seen
    const declared = Object.entries(isRecord(schema.properties) ? schema.properties : {})
    const fields: Fields = {
      properties: new Map(declared.map(([name, property]) => [name, [property]])),
      required: listOf(schema.required).map(String),
    }
    known.set(schema, fields)

    const parts = objectsIn([...listOf(schema.allOf), resolveRef(root, schema.$ref)]).map(fieldsOf)
    const choices = objectsIn([...listOf(schema.anyOf), ...listOf(schema.oneOf)]).map(fieldsOf)
    for (const branch of [...parts, ...choices]) addProperties(fields, branch)
    const always = choices[0]?.required.filter((name) =>
      choices.every((choice) => choice.required.includes(name)),
    )
    const inParts = parts.flatMap((part) => part.required)
    fields.required = [...new Set([...fields.required, ...inParts, ...(always ?? [])])]
    return fields
  }

  const { properties, required } = fieldsOf(root)
  const merged = [...properties].map(([name, anyOf]) => [
    name,
    anyOf.length === 1 ? anyOf[0] : { anyOf },
  ])
  const kept = Object.entries(root).filter(([keyword]) => !COMPOSING_KEYWORDS.includes(keyword))
  return {
    ...Object.fromEntries(kept),
    type: 'object',
    properties: Object.fromEntries(merged),
    ...(required.length > 0 && { required }),
  }
}

/** Leaves out branches such as `null`, which arguments can never take. */
function objectsIn(branches: unknown[]): JsonSchema[] {
  return branches.filter(isRecord).filter((it) => it.type === undefined || hasType(it, 'object'))
}

function addProperties(target: Fields, source: Fields): void {
  for (const [name, schemas] of source.properties) {
    const present = target.properties.get(name) ?? []
    const added = schemas.filter((it) => !present.some((other) => isDeepStrictEqual(it, other)))
    target.properties.set(name, [...present, ...added])
  }
}
