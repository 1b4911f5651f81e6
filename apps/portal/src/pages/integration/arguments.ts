import type { FormValues } from '../../ui/form.tsx'

/** The part of JSON Schema that a form is made from. */
interface Schema {
  type?: string | string[]
  description?: string
  default?: unknown
  enum?: unknown[]
  items?: Schema
  anyOf?: Schema[]
  properties?: Record<string, Schema>
  required?: string[]
}

export interface Argument {
  name: string
  /** `lines` is a list of texts, typed one to a line. */
  kind: 'text' | 'number' | 'choice' | 'lines' | 'json'
  required: boolean
  description?: string
  default?: unknown
  choices?: unknown[]
}

function withoutNull(schema: Schema): Schema {
  const [only, ...others] = schema.anyOf?.filter(({ type }) => type !== 'null') ?? []
  return only && others.length === 0 ? only : schema
}

function controlFor({ type, enum: choices, items }: Schema): Pick<Argument, 'kind' | 'choices'> {
  if (choices) return { kind: 'choice', choices }
  if (type === 'boolean') return { kind: 'choice', choices: [true, false] }
  if (type === 'string') return { kind: 'text' }
  if (type === 'number' || type === 'integer') return { kind: 'number' }
  return { kind: type === 'array' && items?.type === 'string' ? 'lines' : 'json' }
}

export const argumentsOf = ({ properties = {}, required = [] }: Schema): Argument[] =>
  Object.entries(properties).map(([name, schema]) => ({
    name,
    required: required.includes(name),
    description: schema.description,
    default: schema.default,
    ...controlFor(withoutNull(schema)),
  }))

function parseJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (cause) {
    throw new Error(`${name} is not valid JSON. Put text in double quotes, as in {"a": "b"}.`, {
      cause,
    })
  }
}

function parseValue({ name, kind }: Argument, text: string): unknown {
  if (kind === 'text') return text
  if (kind === 'number') return Number(text)
  if (kind !== 'lines') return parseJson(name, text)
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
}

/** A field that is left empty is left out, so that the tool's default applies. */
export const readArguments = (fields: Argument[], values: FormValues) =>
  Object.fromEntries(
    fields.flatMap((field) => {
      const text = values[field.name]
      return text?.trim() ? [[field.name, parseValue(field, text)]] : []
    }),
  )
