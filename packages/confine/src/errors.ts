import { CodedError } from '@workbench/common'

/** The command could not be started. */
export const failed = (message: string) => new CodedError('SERVER_FAILED', message)

/** A setting of the command is wrong. */
export const invalid = (message: string) => new CodedError('INVALID_SERVER', message)
