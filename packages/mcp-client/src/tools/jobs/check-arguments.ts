// A job for `runJob`: checks a call's arguments against a remote tool's schema.
import { isRecord, parseJson, stringifyJson, withTimeLimit } from '@workbench/common'
import {
  type ArgsIssue,
  invalidArgs,
  type JsonSchema,
  loadJsonSchemaCompiler,
  parseJsonStrings,
} from '@workbench/plugin-sdk'
import { LRUCache } from 'lru-cache'

export const moduleUrl = import.meta.url

const STEP_TIMEOUT_MS = 250

/** At worst, every part of a schema is applied to every value, and reads every character of it. */
const QUICK = { values: 200, schemaTimesValues: 200_000, schemaTimesLength: 20_000_000 }
/** With these, a short schema can make a check take any time. */
const UNBOUNDED = /"(\$\w*[rR]ef|pattern\w*)":/

interface Input {
  schema: string
  args: string
}

interface Compiled {
  schema: JsonSchema
  isBounded: boolean
  /** Absent for a schema that is not valid, or that takes too long to compile. */
  check?: (args: unknown) => ArgsIssue[]
}

const compile = await loadJsonSchemaCompiler()
const compiled = new LRUCache<string, Compiled>({
  max: 500,
  maxSize: 2 ** 20,
  sizeCalculation: (_, schemaText) => schemaText.length,
})

/**
 * Takes both as JSON, in which long numbers keep their digits between threads. It gives the
 * arguments again if JSON strings in them were parsed, and throws INVALID_ARGS.
 */
export function run(input: Input, isTimed = false): string | undefined {
  const { schema, check } = compiledFrom(input.schema, isTimed)
  const given = parseJson(input.args)
  const args = unlessSlow(isTimed, () => parseJsonStrings(schema, given)) ?? given
  if (!isRecord(args)) throw invalidArgs([{ path: '', message: 'must be an object' }])

  const changed = args === given ? undefined : stringifyJson(args)
  // The check knows only plain numbers. The server still gets every digit.
  const issues = unlessSlow(isTimed, () => check?.(JSON.parse(changed ?? input.args)))
  if (issues?.length) throw invalidArgs(issues)
  return changed
}

export function isQuick({ schema, args }: Input): boolean {
  if (schema.length * args.length > QUICK.schemaTimesLength) return false
  const values = args.split(/[,[{]/, QUICK.values).length
  const isSmall = values < QUICK.values && schema.length * values <= QUICK.schemaTimesValues
  return isSmall && compiled.peek(schema)?.isBounded === true
}

function compiledFrom(text: string, isTimed: boolean): Compiled {
  let known = compiled.get(text)
  if (!known) {
    const check = unlessSlow(isTimed, () => compile(JSON.parse(text), { lenient: true }))
    known = { schema: JSON.parse(text), check, isBounded: !UNBOUNDED.test(text) }
    compiled.set(text, known)
  }
  return known
}

/**
 * Skips a step that the schema makes fail or run for long, as a pattern may. The server checks
 * the arguments too, and has the last word.
 */
function unlessSlow<T>(isTimed: boolean, step: () => T): T | undefined {
  try {
    return isTimed ? step() : withTimeLimit(STEP_TIMEOUT_MS, step)
  } catch (error) {
    if (isRecord(error) && error.code === 'INVALID_ARGS') throw error
    return undefined
  }
}
