import { type InputSchema, type Side, validatorOf } from './input-schema.ts'
import { invalidArgs } from './invalid-args.ts'
import type { JsonSchema } from './json-schema.ts'
import { parseJsonStrings } from './json-strings.ts'
import { fitLongNumbers } from './long-numbers.ts'
import { portableSchema } from './portable.ts'
import { findUndeclared } from './undeclared.ts'
import { validateRefusingUnknown } from './unknown-args.ts'

export interface PreparedSchema {
  /** The schema that agents see. It is computed on first use, then shared: do not change it. */
  json(): JsonSchema
  /** Rejects with `INVALID_ARGS`, whose `details.issues` are `ArgsIssue`s. */
  parse(args: unknown): Promise<unknown>
}

export function prepareSchema(inputSchema: InputSchema): PreparedSchema {
  const validator = validatorOf(inputSchema)
  let portable: JsonSchema | undefined
  // The portable schema merges a union's branches, so a tool that is called keeps the exact one too.
  const exact: Partial<Record<Side, JsonSchema>> = {}

  function json(): JsonSchema {
    portable ??= portableSchema(validator.toJson('input'))
    return portable
  }

  function exactJson(side: Side): JsonSchema {
    exact[side] ??= validator.toJson(side)
    return exact[side]
  }

  async function parse(args: unknown): Promise<unknown> {
    const input = args === undefined ? {} : fitLongNumbers(json(), parseJsonStrings(json(), args))
    const undeclared = findUndeclared(exactJson, input)
    const outcome = await (undeclared.length === 0
      ? validator.validate(input)
      : validateRefusingUnknown(validator, input, undeclared))
    if (outcome.issues) throw invalidArgs(outcome.issues)
    return outcome.value
  }

  return { json, parse }
}
