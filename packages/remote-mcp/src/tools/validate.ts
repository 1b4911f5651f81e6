import { createContext, Script } from 'node:vm'
import { CodedError, hasExactNumber, stringifyJson } from '@workbench/common'
import type { ArgsIssue, JsonSchema } from '@workbench/plugin-sdk'
import { Ajv2020, type ErrorObject } from 'ajv/dist/2020.js'

const TIME_LIMIT_MS = 250
const ISSUES_SHOWN = 20
// Formats are left to the server, which may accept more than their standards do.
const OPTIONS = { strict: false, validateFormats: false, allErrors: true, logger: false } as const

const metaSchema = new Ajv2020(OPTIONS)
const timed = createContext({ work: undefined })
const runWork = new Script('work()')

/** A server's schema could hold a pattern that runs for hours, on everyone's event loop. */
function withTimeLimit<T>(work: () => T): T {
  timed.work = work
  try {
    return runWork.runInContext(timed, { timeout: TIME_LIMIT_MS })
  } finally {
    timed.work = undefined
  }
}

/** Ajv knows only plain numbers. The server still gets every digit, and has the last word. */
const rounded = <T>(value: T): T =>
  hasExactNumber(value) ? JSON.parse(stringifyJson(value)) : value

/** Gives a check that throws INVALID_ARGS. With a schema that is unusable, it passes anything. */
export function argumentCheck(schema: JsonSchema): (args: unknown) => void {
  let validate = compile(schema)

  function errorsIn(args: unknown) {
    try {
      return withTimeLimit(() => (validate?.(args) ? undefined : validate?.errors))
    } catch {
      validate = undefined
      return undefined
    }
  }

  return (args) => {
    const issues = (errorsIn(rounded(args)) ?? [])
      .filter(isCallersFault)
      .slice(0, ISSUES_SHOWN)
      .map(toIssue)
    if (issues.length === 0) return
    const lines = issues.map(({ path, message }) => `${path || 'arguments'}: ${message}`)
    throw new CodedError('INVALID_ARGS', `Invalid arguments. ${lines.join('; ')}`, {
      details: { issues },
    })
  }
}

function compile({ $async: _, ...schema }: JsonSchema) {
  try {
    const plain = rounded(schema)
    if (!metaSchema.validateSchema(plain)) return undefined
    // An instance keeps all that it has compiled, so each schema gets its own.
    const ajv = new Ajv2020({ ...OPTIONS, meta: false, validateSchema: false, verbose: true })
    return withTimeLimit(() => ajv.compile(plain))
  } catch {
    return undefined
  }
}

/** Python servers declare a default of null for a string. Only they know whether it may be sent. */
function isCallersFault({ data, parentSchema }: ErrorObject): boolean {
  return data !== parentSchema?.default
}

function toIssue({ instancePath, params, message = 'is not valid' }: ErrorObject): ArgsIssue {
  const field = params.missingProperty ?? params.additionalProperty
  const path = [...instancePath.split('/').slice(1), ...(field ? [field] : [])].join('.')
  return { path, message }
}
