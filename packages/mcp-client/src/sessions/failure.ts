import { CodedError, isCodedError, isRecord, MASKED_WARNING, messageOf } from '@workbench/common'

const MAX_MESSAGE_LENGTH = 4000

/** A server's own complaint. It is masked before it is cut, so that no half of a secret is left. */
export function upstreamError(
  server: string,
  said: string,
  mask: (text: string) => string,
  { warning, ...details }: Record<string, unknown> = {},
) {
  const whole = mask(said)
  const more = whole.length - MAX_MESSAGE_LENGTH
  const cut = more > 0 ? `… (${more} more characters are left out)` : ''
  const message = `${server} failed: ${whole.slice(0, MAX_MESSAGE_LENGTH)}${cut}`
  const warnings = [warning, whole !== said && MASKED_WARNING].filter(Boolean)
  if (warnings.length > 0) details.warnings = warnings
  return new CodedError('UPSTREAM_ERROR', message, { details })
}

/** What the SDK's client threw, with a code. It keeps an error of our own fetch as a cause. */
export function clientFailure(server: string, error: unknown, mask: (text: string) => string) {
  for (let inner = error; isRecord(inner); inner = inner.cause) {
    if (isCodedError(inner)) return inner
  }
  const { status, code, message, data } = isRecord(error) ? error : {}
  const said = typeof message === 'string' ? message : messageOf(error)
  const rpc = typeof code === 'number' && {
    rpcCode: code,
    rpcMessage: mask(said).slice(0, MAX_MESSAGE_LENGTH),
    rpcData: data,
  }
  return upstreamError(server, rpc ? said : messageOf(error), mask, { status, ...rpc })
}
