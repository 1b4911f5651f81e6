/** The part of OpenAPI 3.0's schema language that is checked. */
export interface Schema {
  $ref?: string
  type?: string
  format?: string
  nullable?: boolean
  enum?: unknown[]
  allOf?: Schema[]
  anyOf?: Schema[]
  oneOf?: Schema[]
  properties?: Record<string, Schema>
  additionalProperties?: boolean | Schema
  required?: string[]
  items?: Schema
  minimum?: number
  maximum?: number
  minLength?: number
  maxLength?: number
  minItems?: number
  maxItems?: number
}

export type ResolveSchema = (ref: string) => Schema

/**
 * The forms that a value may take, each a list of schemas that all apply to it. A field is
 * unknown only if no schema of the form has it, which a JSON Schema validator cannot express.
 */
export function formsOf(schema: Schema, resolve: ResolveSchema, seen: string[] = []): Schema[][] {
  const { $ref, allOf = [], anyOf, oneOf } = schema
  // A subtype may extend the very schema that lists it as an alternative.
  if ($ref && seen.includes($ref)) return [[]]
  const expand = (part: Schema) => formsOf(part, resolve, $ref ? [...seen, $ref] : seen)
  const choices = [
    ...($ref ? [expand(resolve($ref))] : []),
    ...allOf.map(expand),
    ...[anyOf, oneOf].flatMap((options) => (options ? [options.flatMap(expand)] : [])),
  ]
  return choices.reduce(
    (forms, options) => forms.flatMap((form) => options.map((option) => [...form, ...option])),
    [[schema]],
  )
}
