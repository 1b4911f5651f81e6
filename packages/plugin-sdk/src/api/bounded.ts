import { runInNewContext } from 'node:vm'
import { codeOf } from '@workbench/common'
import { ToolError } from './tool-error.ts'

const TIME_LIMIT_MS = 3000

/**
 * Runs a Markdown parser with a time limit. Thousands of unclosed marks in one paragraph would
 * otherwise hold the server's one thread for minutes.
 */
export function boundedParse<T>(parse: () => T, timeout = TIME_LIMIT_MS): T {
  try {
    return runInNewContext('parse()', { parse }, { timeout })
  } catch (cause) {
    const isTooHard =
      codeOf(cause) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' || cause instanceof RangeError
    if (!isTooHard) throw cause
    const problem = 'The markdown is nested too deeply, or has too many unclosed * and _ marks.'
    throw new ToolError('INVALID_ARGS', `${problem} Put such text in a code block.`, { cause })
  }
}
