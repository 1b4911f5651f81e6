import { isRecord } from '@workbench/common'
import { formsOf, type ResolveSchema, type Schema } from './schema.ts'

export interface Rules {
  resolve: ResolveSchema
  /** Lets required fields be absent, as they may be from a test's reply. */
  partial?: boolean
}

const DATE_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)$/

/** What is wrong with `value`, or with the closest of the schema's forms when none fits. */
export function checkValue(value: unknown, schema: Schema, at: string, rules: Rules): string[] {
  const forms = formsOf(schema, rules.resolve)
  if (value === null && forms.flat().some(({ nullable }) => nullable)) return []

  const ofItsType = forms.filter((form) => form.every(({ type }) => hasType(value, type)))
  const [closest] = ofItsType
    .map((form) => checkForm(value, form, at, rules))
    .sort((a, b) => a.length - b.length)
  if (closest) return closest
  const types = new Set(forms.flat().flatMap(({ type }) => type ?? []))
  return [`${at} must be ${[...types].join(' or ')}, not ${typeOf(value)}`]
}

function checkForm(value: unknown, form: Schema[], at: string, rules: Rules): string[] {
  if (Array.isArray(value)) {
    const items = { allOf: form.flatMap(({ items }) => items ?? []) }
    return [
      ...form.flatMap((part) =>
        outside(value.length, part.minItems, part.maxItems, `${at}.length`),
      ),
      ...value.flatMap((item) => checkValue(item, items, `${at}[]`, rules)),
    ]
  }
  if (isRecord(value)) return checkObject(value, form, at, rules)
  return form.flatMap((part) => checkScalar(value, part, at))
}

function checkObject(value: Record<string, unknown>, form: Schema[], at: string, rules: Rules) {
  const required = rules.partial ? [] : form.flatMap(({ required = [] }) => required)
  const missing = required.filter((name) => !Object.hasOwn(value, name))
  const fields = Object.entries(value).flatMap(([name, field]) => {
    const schema = fieldSchema(form, name)
    if (!schema) return [`${at}.${name} is unknown`]
    return checkValue(field, schema, `${at}.${name}`, rules)
  })
  return [...missing.map((name) => `${at}.${name} is missing`), ...fields]
}

/** An object that lists fields has no others, unless it gives the others a schema. */
function fieldSchema(form: Schema[], name: string): Schema | undefined {
  const listed = form.flatMap(({ properties = {} }) => Object.entries(properties))
  const declared = listed.filter(([key]) => key === name).map(([, schema]) => schema)
  if (declared.length > 0) return { allOf: declared }

  const others = form.map(({ additionalProperties }) => additionalProperties)
  const described = others.find((schema) => typeof schema === 'object')
  return described ?? (listed.length === 0 && !others.includes(false) ? {} : undefined)
}

function checkScalar(value: unknown, schema: Schema, at: string): string[] {
  if (schema.enum && !schema.enum.includes(value)) {
    return [`${at} is ${JSON.stringify(value)}, not one of ${schema.enum.join(', ')}`]
  }
  if (typeof value === 'number') return outside(value, schema.minimum, schema.maximum, at)
  if (typeof value !== 'string') return []
  if (schema.format === 'date-time' && !DATE_TIME.test(value)) return [`${at} is not a date-time`]
  return outside([...value].length, schema.minLength, schema.maxLength, `${at}.length`)
}

function outside(size: number, min: number | undefined, max: number | undefined, at: string) {
  if (min !== undefined && size < min) return [`${at} is below ${min}`]
  return max !== undefined && size > max ? [`${at} is above ${max}`] : []
}

function hasType(value: unknown, type: string | undefined): boolean {
  if (type === 'integer') return Number.isInteger(value)
  return type === undefined || type === typeOf(value)
}

function typeOf(value: unknown): string {
  if (value === null) return 'null'
  return Array.isArray(value) ? 'array' : typeof value
}
