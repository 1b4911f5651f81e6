#!/usr/bin/env node
import { isCodedError } from '@workbench/common'
import { createProgram } from './cli/program.ts'

try {
  await createProgram().parseAsync()
} catch (error) {
  // A coded error was written for a person. Anything else is a fault, and its stack helps.
  console.error(isCodedError(error) ? `workbench: ${error.message}` : error)
  process.exitCode = 1
}
// A plugin may have left a timer or a socket open, so exit once the output has drained.
process.stdout.write('', () => process.stderr.write('', () => process.exit()))
