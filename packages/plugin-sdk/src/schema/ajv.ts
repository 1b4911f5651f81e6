import { Ajv2019 } from 'ajv/dist/2019.js'
import { Ajv2020, type ErrorObject, type Options, type ValidateFunction } from 'ajv/dist/2020.js'
import formats from 'ajv-formats'
import { type ArgsIssue, MAX_ISSUES } from './invalid-args.ts'
import { type JsonSchema, pointerKeys } from './json-schema.ts'

export interface CompileOptions {
  /**
   * For a remote server's schema, where the server has the last word. Formats are not checked, unknown
   * keywords are ignored, a value that equals its `default` always passes, and no default is filled in.
   */
  lenient?: boolean
}

/** Lists what is wrong with some arguments, and writes the schema's defaults into them. */
export type JsonSchemaCheck = (args: unknown) => ArgsIssue[]

const OPTIONS = { strict: false, allErrors: true, logger: false, ownProperties: true } as const
/** Keywords of OpenAPI and of the standard that Ajv calls unknown, though they are no mistake. */
const NOTES = /^(x-.*|\$anchor|example|externalDocs|discriminator|xml)$/
/** A misspelt keyword or format would check nothing, so it makes an author's schema invalid. */
const STRICT: Options = {
  strictSchema: 'log',
  logger: { log() {}, warn: refuseUnknown, error() {} },
  // The standard has these, and ajv-formats does not.
  formats: { iri: true, 'iri-reference': true, 'idn-email': true, 'idn-hostname': true },
}
const OLDER_DRAFT = /draft-0[467]|2019-09/

// A meta-schema is slow to compile, so one instance for each draft checks all schemas. The usual
// one is compiled now, since a caller that interrupts a slow check would leave it half made.
const currentDraft = new Ajv2020({ ...OPTIONS, allErrors: false })
currentDraft.validateSchema({})
const olderDrafts = new Ajv2019({ ...OPTIONS, allErrors: false })

/**
 * Throws if the schema is not valid. Neither compiling nor checking has a time limit, so run both
 * in a worker for a schema that is not trusted.
 */
export function compileJsonSchema(
  { $schema, $async: _, ...schema }: JsonSchema,
  { lenient = false }: CompileOptions = {},
): JsonSchemaCheck {
  const isOlder = OLDER_DRAFT.test(String($schema))
  const [Draft, checker] = isOlder ? [Ajv2019, olderDrafts] : [Ajv2020, currentDraft]
  if (!checker.validateSchema(schema)) {
    const [{ path, message } = { path: '', message: '' }] = (checker.errors ?? []).map(toIssue)
    throw new TypeError(`The JSON Schema is not valid: ${path} ${message}`)
  }

  // An instance keeps all that it has compiled, so each schema gets its own.
  const ajv = new Draft({
    ...OPTIONS,
    meta: false,
    validateSchema: false,
    validateFormats: !lenient,
    useDefaults: !lenient,
    verbose: lenient,
    ...(!lenient && STRICT),
  })
  if (!lenient) formats.default(ajv)
  let validate: ValidateFunction
  try {
    validate = ajv.compile(schema)
  } catch (error) {
    // Ajv logs an unknown keyword, but throws for an unknown format.
    refuseUnknown(error)
    throw error
  }

  return (args) => {
    if (validate(args)) return []
    const errors = validate.errors ?? []
    validate.errors = null
    // Python servers declare a default of null for a string. Only they know if it may be sent.
    const counted = lenient ? errors.filter((it) => it.data !== it.parentSchema?.default) : errors
    return counted.slice(0, MAX_ISSUES + 1).map(toIssue)
  }
}

function refuseUnknown(complaint: unknown): void {
  const [, kind, name = ''] = /unknown (keyword|format):? "(.*?)"/.exec(String(complaint)) ?? []
  if (!kind || (kind === 'keyword' && NOTES.test(name))) return
  throw new TypeError(
    `The JSON Schema has the unknown ${kind} "${name}", which would check nothing. Correct or remove it.`,
  )
}

function toIssue({ instancePath, params, message = 'is not valid' }: ErrorObject): ArgsIssue {
  const field = params.missingProperty ?? params.additionalProperty ?? params.unevaluatedProperty
  const path = [...pointerKeys(instancePath), ...(field ? [field] : [])].join('.')
  const allowed: unknown[] | undefined = params.allowedValues?.slice(0, MAX_ISSUES)
  const suffix = allowed ? ` (${allowed.map((it) => JSON.stringify(it)).join(', ')})` : ''
  return { path, message: message + suffix }
}
