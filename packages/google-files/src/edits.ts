import { CodedError, isCodedError, messageOf } from '@workbench/common'
import { z } from 'zod'

/** The `requests` of a `batchUpdate`. Google checks what is in each. */
export const editRequests = (example: object) =>
  z
    .array(z.record(z.string(), z.unknown()))
    .min(1)
    .max(500)
    .describe(`API requests, applied in order, all or none. Such as [${JSON.stringify(example)}].`)

/** Google makes a file empty. If filling it fails, the error names it, so that no twin is made. */
export async function fillNewFile(file: { id: string; url: string }, fill: () => Promise<unknown>) {
  try {
    await fill()
  } catch (cause) {
    const { code, details } = isCodedError(cause) ? cause : { code: 'TOOL_FAILED', details: {} }
    const message = `${file.url} was created, but filling it failed. ${messageOf(cause)}`
    throw new CodedError(code, message, { details: { ...details, createdId: file.id }, cause })
  }
}
