import { ExactNumber, hasExactNumber } from '@workbench/common'
import { type ArgsIssue, invalidArgs } from './invalid-args.ts'
import { alternatives, hasType, type JsonSchema, schemasAt } from './json-schema.ts'

const TOO_LONG = 'This number has more digits than the tool can take, so it would be rounded'

/**
 * Fits each `ExactNumber` in the arguments to its field, and never rounds one. It stays where the
 * schema takes anything, and becomes its digits where the schema takes text. Throws `INVALID_ARGS`.
 */
export function fitLongNumbers(root: JsonSchema, args: unknown): unknown {
  if (!hasExactNumber(args)) return args
  const issues: ArgsIssue[] = []

  function fit(value: unknown, schemas: JsonSchema[], path: (string | number)[]): unknown {
    if (!hasExactNumber(value)) return value
    if (value instanceof ExactNumber) {
      if (schemas.every(takesAnything)) return value
      if (isPrintedDouble(value) && schemas.some((it) => hasType(it, 'number')))
        return Number(value)
      if (schemas.some((schema) => hasType(schema, 'string'))) return String(value)
      if (!schemas.some(takesAnything)) issues.push({ path: path.join('.'), message: TOO_LONG })
      return value
    }
    const child = (item: unknown, key: string | number) => {
      const inner = schemas.flatMap((schema) => schemasAt(schema, key))
      return fit(item, alternatives(root, inner), [...path, key])
    }
    if (Array.isArray(value)) return value.map(child)
    const entries = Object.entries(value as object)
    return Object.fromEntries(entries.map(([key, item]) => [key, child(item, key)]))
  }

  const fitted = fit(args, alternatives(root, [root]), [])
  if (issues.length > 0) throw invalidArgs(issues)
  return fitted
}

const takesAnything = (schema: JsonSchema) => schema.type === undefined

/** C and PHP print the double 0.1 as 0.10000000000000001. Reading that back loses nothing. */
function isPrintedDouble(number: ExactNumber): boolean {
  return String(number).includes('.') && number.toPrecision(17) === String(number)
}
