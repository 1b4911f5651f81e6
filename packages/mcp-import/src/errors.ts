import { CodedError } from '@workbench/common'

/** Nothing in the file can be imported. */
export const invalidFile = (reason: string, details?: Record<string, unknown>) =>
  new CodedError('INVALID_IMPORT', reason, { details })

/** One entry cannot be imported. The reason never quotes a value, which may be a key. */
export const unfit = (reason: string) => new CodedError('INVALID_SERVER', reason)
