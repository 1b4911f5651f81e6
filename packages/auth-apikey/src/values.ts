import { CodedError, isRecord } from '@workbench/common'
import { isHeaderValue } from '@workbench/egress'

/** The slice of a manifest's field that its value is checked against. */
export interface Field {
  key: string
  label?: string
  secret?: boolean
  options?: readonly string[]
  optional?: boolean
}

export interface SplitValues {
  secret: string
  /** The other fields. An optional one that was left empty is absent. */
  config: Record<string, string>
}

export interface ValueIssue {
  /** The field's key, or empty for the values as a whole. */
  path: string
  message: string
}

/** Control characters, and the zero-width ones that come along when a web page is copied. */
const INVISIBLE = /[\p{Cc}\u00ad\u200b\u2060\ufeff]/u

/**
 * Checks what someone entered against `fields`, and parts the secret from the rest.
 * Throws `INVALID_VALUES` with every issue at once, none of which quotes a value.
 */
export function splitValues(
  { fields }: { fields: readonly Field[] },
  values: unknown,
): SplitValues {
  if (fields.filter((field) => field.secret).length !== 1) {
    throw new CodedError('INVALID_MANIFEST', 'Exactly one field must have `secret: true`.')
  }
  const keys = fields.map((field) => field.key)
  const known = keys.join(', ')
  if (!isRecord(values)) {
    throw invalidValues([{ path: '', message: `The values must be an object with: ${known}.` }])
  }

  const given = new Map(Object.entries(values))
  const issues: ValueIssue[] = []
  const result: SplitValues = { secret: '', config: {} }

  for (const field of fields) {
    const entered = given.get(field.key) ?? ''
    const value = typeof entered === 'string' ? entered.trim() : undefined
    const problem = value === undefined ? 'must be text, in quotes' : problemWith(field, value)
    if (problem) {
      issues.push({ path: field.key, message: `${field.label ?? field.key} ${problem}.` })
    } else if (value) {
      if (field.secret) result.secret = value
      else result.config[field.key] = value
    }
  }
  for (const key of given.keys()) {
    if (keys.includes(key)) continue
    issues.push({ path: key, message: `"${key}" is not a field. The fields are: ${known}.` })
  }

  if (issues.length > 0) throw invalidValues(issues)
  return result
}

function problemWith(field: Field, value: string): string | undefined {
  if (value === '') return field.optional && !field.secret ? undefined : 'is required'
  if (/[\r\n]/.test(value)) return 'has a line break in it. Paste it as one line'
  if (INVISIBLE.test(value)) return 'has an invisible character in it. Copy it again, or type it'
  if (field.secret && !isHeaderValue(value)) {
    return 'has a character that a header cannot carry, such as a curly quote. Copy it again'
  }
  if (field.options && !field.options.includes(value)) {
    return `must be one of: ${field.options.join(', ')}`
  }
  return undefined
}

function invalidValues(issues: ValueIssue[]): CodedError {
  const message = issues.map((issue) => issue.message).join(' ')
  return new CodedError('INVALID_VALUES', message, { details: { issues } })
}
