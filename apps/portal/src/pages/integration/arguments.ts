import { stringifyJson, tryParseJson } from '@workbench/common/json'

/** The part of JSON Schema that a form is made from. */
export interface Schema {
  type?: string | string[]
  description?: string
  default?: unknown
  enum?: unknown[]
  const?: unknown
  items?: Schema
  anyOf?: Schema[]
  oneOf?: Schema[]
  properties?: Record<string, Schema>
  required?: string[]
}

export interface Argument {
  name: string
  /** `lines` is a list, typed one item to a line. */
  kind: 'text' | 'number' | 'choice' | 'lines' | 'json'
  required: boolean
  description?: string
  default?: unknown
  /** For `lines`, the values that it takes in place of a list, such as "all". */
  choices?: unknown[]
  /** For an object: its required keys, as JSON to begin from. */
  outline?: string
  /** The JSON types that the field takes, or for `lines`, that each line does. */
  types: string[]
}

const ANY_TYPE = ['string', 'number', 'boolean', 'null', 'array', 'object']

export function typeOf(value: unknown): string {
  if (value instanceof Number) return 'number'
  if (Array.isArray(value)) return 'array'
  return value === null ? 'null' : typeof value
}

const choicesOf = (schema: Schema) =>
  schema.enum ?? ('const' in schema ? [schema.const] : schema.type === 'boolean' && [true, false])

/** The alternatives of a union, each with one type. An empty field stands for null. */
export function optionsOf(schema: Schema): Schema[] {
  const union = schema.anyOf ?? schema.oneOf
  if (union) return union.flatMap((option) => optionsOf({ type: schema.type, ...option }))
  const types = [schema.type ?? (choicesOf(schema) || undefined)?.map(typeOf) ?? ANY_TYPE].flat()
  return [...new Set(types)].filter((type) => type !== 'null').map((type) => ({ ...schema, type }))
}

const typesOf = (options: Schema[]) =>
  options.map(({ type }) => (type === 'integer' ? 'number' : String(type)))

function controlFor(schema: Schema): Pick<Argument, 'kind' | 'choices' | 'types'> {
  const options = optionsOf(schema)
  const types = typesOf(options)
  if (options.length > 0 && options.every(choicesOf)) {
    const choices = new Set(options.flatMap((option) => choicesOf(option) || []))
    return { kind: 'choice', choices: [...choices], types }
  }
  const [list, ...more] = options.filter((option) => !choicesOf(option))
  const items = more.length === 0 && list?.type === 'array' && list.items
  const itemTypes = items ? typesOf(optionsOf(items)) : []
  if (itemTypes.includes('string') && !itemTypes.includes('object')) {
    const choices = options.flatMap((option) => choicesOf(option) || [])
    return { kind: 'lines', types: itemTypes, choices }
  }
  if (types.includes('string')) return { kind: 'text', types }
  return { kind: types.every((type) => type === 'number') ? 'number' : 'json', types }
}

function outlineOf(schema: Schema): string | undefined {
  const keys = optionsOf(schema)[0]?.required ?? []
  return keys.length > 0 ? `{${keys.map((key) => `"${key}": …`).join(', ')}}` : undefined
}

export const argumentsOf = ({ properties = {}, required = [] }: Schema): Argument[] =>
  Object.entries(properties).map(([name, schema]) => ({
    name,
    required: required.includes(name),
    description: schema.description,
    default: schema.default,
    outline: outlineOf(schema),
    ...controlFor(schema),
  }))

/** Text stays text, unless it spells another type that the field takes. So `007` is no number. */
function parseText(text: string, types: string[]): unknown {
  const value = tryParseJson(text)
  const type = typeOf(value)
  if (type === 'string' || !types.includes(type)) return text
  return type !== 'number' || stringifyJson(value) === text.trim() ? value : text
}

function parseValue({ name, kind, types, choices = [] }: Argument, text: string): unknown {
  if (kind === 'text') return parseText(text, types)
  if (kind === 'lines') {
    const choice = choices.find((it) => String(it) === text.trim())
    if (choice !== undefined) return choice
    const lines = text.split('\n').map((line) => line.trim())
    return lines.filter(Boolean).map((line) => parseText(line, types))
  }
  // A number field allows `.5` and `007`, which JSON does not.
  const json =
    kind === 'number' ? text.replace(/^(-?)0*(?=\d)/, '$1').replace(/(?<!\d)\./, '0.') : text
  const value = tryParseJson(json)
  if (value !== undefined) return value
  const hint = types.includes('array')
    ? 'Put a list in brackets and text in double quotes, as in [1, 2] or [{"a": "b"}].'
    : 'Put text in double quotes, as in {"a": "b"}.'
  throw new Error(`${name} is not valid JSON. ${hint}`)
}

/** A field that is left empty is left out, so that the tool's default applies. */
export const readArguments = (fields: Argument[], values: Record<string, string | undefined>) =>
  Object.fromEntries(
    fields.flatMap((field) => {
      const text = values[field.name]
      return text?.trim() ? [[field.name, parseValue(field, text)]] : []
    }),
  )
