/**
 * A program that wants a closed list of codes adds the member `code`, a union of them, with
 * `declare module '@workbench/common'`. Any other code is then a compile error.
 */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to.
export interface ErrorCodeList {}

/** Any string, unless the program has filled in `ErrorCodeList`. */
export type ErrorCode = ErrorCodeList extends { code: infer Code extends string } ? Code : string

/** A failure with a stable `code` to branch on, and a message that says what to do next. */
export class CodedError<Code extends ErrorCode = ErrorCode> extends Error {
  readonly code: Code
  /** Facts that are safe to show to the caller, such as a status or a wait. */
  readonly details: Record<string, unknown>

  constructor(
    code: Code,
    message: string,
    options: { details?: Record<string, unknown>; cause?: unknown } = {},
  ) {
    super(message, 'cause' in options ? { cause: options.cause } : undefined)
    this.name = 'CodedError'
    this.code = code
    this.details = options.details ?? {}
  }
}

/** Checks the shape and not the class, since a plugin may bring its own copy of this package. */
export function isCodedError(error: unknown): error is CodedError {
  return isRecord(error) && typeof error.code === 'string' && isRecord(error.details)
}

/** The `code` of anything thrown, Node's system errors included. */
export function codeOf(error: unknown): string | undefined {
  return isRecord(error) && typeof error.code === 'string' ? error.code : undefined
}

/** The message of anything thrown. It never throws itself. */
export function messageOf(error: unknown): string {
  try {
    if (!isRecord(error)) return String(error)
    // Node reports the failure of several addresses as one error with no message.
    if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0])
    return typeof error.message === 'string' ? error.message : JSON.stringify(error)
  } catch {
    return 'An error that cannot be printed'
  }
}

/** A JSON object. An `ExactNumber` is not one. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  return !Array.isArray(value) && !(value instanceof Number)
}
