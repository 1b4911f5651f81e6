import { codeOf, isRecord, withTimeLimit } from '@workbench/common'
import { ToolError } from './tool-error.ts'

const TIME_LIMIT_MS = 3000

/** Whether a parser ran out of time or of stack. */
export const isTooHard = (error: unknown) =>
  codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ||
  (isRecord(error) && error.name === 'RangeError')

export function tooHard(cause: unknown): ToolError {
  const problem = 'The markdown is nested too deeply, or has too many unclosed * and _ marks.'
  return new ToolError('INVALID_ARGS', `${problem} Put such text in a code block.`, { cause })
}

/**
 * Runs a Markdown parser with a time limit. Thousands of unclosed marks in one paragraph would
 * otherwise hold the server's one thread for minutes. `parseAside` does not hold it at all.
 */
export function boundedParse<T>(parse: () => T, timeout = TIME_LIMIT_MS): T {
  try {
    return withTimeLimit(timeout, parse)
  } catch (cause) {
    throw isTooHard(cause) ? tooHard(cause) : cause
  }
}
