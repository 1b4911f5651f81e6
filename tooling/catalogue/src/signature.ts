/** The part of JSON Schema that the shipped tools use. */
export interface Schema {
  type?: string
  format?: string
  const?: unknown
  enum?: unknown[]
  default?: unknown
  anyOf?: Schema[]
  oneOf?: Schema[]
  items?: Schema
  properties?: Record<string, Schema>
  required?: string[]
  additionalProperties?: Schema | boolean
  minimum?: number
  exclusiveMinimum?: number
  maximum?: number
  minLength?: number
  maxLength?: number
  minItems?: number
  maxItems?: number
}

export interface Argument {
  name: string
  required: boolean
  /** Such as `integer(1..100) = 25`. */
  type: string
}

export function argumentsOf({ properties = {}, required = [] }: Schema): Argument[] {
  return Object.entries(properties).map(([name, schema]) => {
    const preset = 'default' in schema ? ` = ${JSON.stringify(schema.default)}` : ''
    return { name, required: required.includes(name), type: typeOf(schema) + preset }
  })
}

const typeOf = (schema: Schema) => alternativesOf(schema).join(' | ')

function alternativesOf(schema: Schema): string[] {
  const values = 'const' in schema ? [schema.const] : schema.enum
  if (values) return values.map((value) => JSON.stringify(value))
  const choices = schema.anyOf ?? schema.oneOf
  if (choices) return [...new Set(choices.flatMap(alternativesOf))]
  return [plainType(schema)]
}

function plainType(schema: Schema): string {
  switch (schema.type) {
    case 'object':
      return objectType(schema)
    case 'array':
      return listType(schema)
    case 'integer':
    case 'number':
      return numberType(schema)
    case 'string': {
      // Nearly every string must not be empty, so that would only be noise.
      const shortest = schema.minLength === 1 ? undefined : schema.minLength
      return (schema.format ?? 'string') + range(shortest || undefined, schema.maxLength)
    }
    default:
      return schema.type ?? 'any'
  }
}

function objectType(schema: Schema): string {
  const fields = argumentsOf(schema).map((it) => `${it.name}${it.required ? '' : '?'}: ${it.type}`)
  const others = schema.additionalProperties
  if (typeof others === 'object') fields.push(`[key]: ${typeOf(others)}`)
  return fields.length > 0 ? `{${fields.join(', ')}}` : 'object'
}

function listType({ items = {}, minItems, maxItems }: Schema): string {
  const item = alternativesOf(items).length > 1 ? `(${typeOf(items)})` : typeOf(items)
  return `${item}[]${range(minItems, maxItems)}`
}

function numberType({ type, minimum, exclusiveMinimum, maximum }: Schema): string {
  const step = type === 'integer' ? 1 : 0
  const least = exclusiveMinimum === undefined ? minimum : exclusiveMinimum + step
  // zod bounds every integer by what a number can hold.
  const chosen = (bound?: number) =>
    Math.abs(bound ?? 0) === Number.MAX_SAFE_INTEGER ? undefined : bound
  return type + range(chosen(least), chosen(maximum))
}

function range(least: number | undefined, most: number | undefined): string {
  return least === undefined && most === undefined ? '' : `(${least ?? ''}..${most ?? ''})`
}
