import { z } from 'zod'
import { ToolError } from './tool-error.ts'

/** An optional date or time. The handler gets it in UTC and whole seconds, as providers want. */
export const timeArg = (description: string) =>
  z
    .union([z.iso.date(), z.iso.datetime({ offset: true })])
    .transform((value) => new Date(value).toISOString().replace(/\.\d+Z$/, 'Z'))
    .optional()
    .describe(`${description} A date (midnight UTC), or an ISO time with its zone.`)

/** Refuses an update that would change nothing. */
export function requireChange<Changes extends object>(changes: Changes): Changes {
  if (Object.values(changes).some((value) => value !== undefined)) return changes
  throw new ToolError('INVALID_ARGS', 'Give at least one field to change.')
}
