import { checkValue, type Rules } from './check-value.ts'
import { formsOf, type Schema } from './schema.ts'

export interface Parameter {
  name: string
  required?: boolean
  schema?: Schema
}

/** Checks values that travel as text: in a path, a query or a form. */
export function checkParameters(
  sent: URLSearchParams,
  declared: Parameter[],
  at: string,
  rules: Rules,
): string[] {
  const missing = declared.filter(({ name, required }) => required && !sent.has(name))
  const wrong = [...new Set(sent.keys())].flatMap((name) => {
    const parameter = declared.find((parameter) => parameter.name === name)
    if (!parameter) return [`${at}.${name} is unknown`]
    return checkTexts(sent.getAll(name), parameter.schema ?? {}, `${at}.${name}`, rules)
  })
  return [...missing.map(({ name }) => `${at}.${name} is missing`), ...wrong]
}

function checkTexts(texts: string[], schema: Schema, at: string, rules: Rules): string[] {
  const parts = formsOf(schema, rules.resolve).flat()
  const list = parts.find(({ type }) => type === 'array')
  if (!list && texts.length > 1) return [`${at} is repeated`]
  const values = list ? texts.flatMap((text) => text.split(',')) : texts
  const valueSchema = list ? (list.items ?? {}) : schema
  return values.flatMap((text) => {
    const asText = checkValue(text, valueSchema, at, rules)
    const isLiteral = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/.test(text)
    if (asText.length === 0 || !isLiteral) return asText
    return checkValue(JSON.parse(text), valueSchema, at, rules)
  })
}
