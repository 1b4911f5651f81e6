#!/usr/bin/env node
import { isCodedError } from '@workbench/common'
import { createProgram } from './cli/program.ts'

/** A coded error or the system's own says all that a person needs. Any other is a fault, and its stack helps. */
function describe(error: unknown): unknown {
  if (isCodedError(error)) {
    // The database's codes are the same as those that its clients get.
    return `workbench: ${error.message}${error.code.startsWith('STORE_') ? ` (${error.code})` : ''}`
  }
  return error instanceof Error && 'syscall' in error ? `workbench: ${error.message}` : error
}

try {
  await createProgram().parseAsync()
} catch (error) {
  console.error(describe(error))
  process.exitCode = 1
}
// A plugin may have left a timer or a socket open, so exit once the output has drained.
process.stdout.write('', () => process.stderr.write('', () => process.exit()))
