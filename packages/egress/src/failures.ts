import { CodedError, codeOf, isCodedError, messageOf } from '@workbench/common'

/** The original is not kept as `cause`: a parser's error holds bytes that may be secret. */
export function networkFailure(host: string, error: unknown): CodedError {
  if (isCodedError(error)) return error
  const cause = codeOf(error)
  const reason = messageOf(error).trim()
  if (cause === 'UND_ERR_INVALID_ARG' || cause === 'UND_ERR_REQ_CONTENT_LENGTH_MISMATCH') {
    return new CodedError('INVALID_REQUEST', `The request to ${host} is not valid: ${reason}.`)
  }
  return new CodedError(
    'UPSTREAM_UNREACHABLE',
    `The request to ${host} failed: ${reason}. Check the address and that the service is up.`,
    { details: { host, cause } },
  )
}

export function responseTooLarge(host: string, limit: number): CodedError {
  const mebibytes = limit / 2 ** 20
  const size = Number.isInteger(mebibytes) ? `${mebibytes} MiB` : `${limit} bytes`
  return new CodedError(
    'RESPONSE_TOO_LARGE',
    `The response from ${host} is over the limit of ${size}. Ask for less, such as one page.`,
    { details: { host, limit } },
  )
}

export function responseAbandoned(host: string): CodedError {
  return new CodedError(
    'RESPONSE_ABANDONED',
    `The response from ${host} went unread for a minute, so it was closed. Read it sooner.`,
    { details: { host } },
  )
}
