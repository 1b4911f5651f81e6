import { isRecord } from '@workbench/common'
import { retryAfterSec } from './retry-after.ts'
import { ToolError } from './tool-error.ts'

export interface Reply<Body> {
  status: number
  headers: Headers
  body: Body
}

/** A hook's `body` is the parsed JSON object, or `{}` when the response holds none. */
export interface FailureRules<ErrorBody> {
  /** The provider, as messages name it. */
  name: string
  /** Whether a 2xx response is a failure all the same. Any other status always is. */
  isFailure?(reply: Reply<Partial<ErrorBody>>): boolean
  /** Whether a failure is a rate limit. A 429 always is. */
  isRateLimited?(reply: Reply<Partial<ErrorBody>>): boolean
  /** Replaces or adds to `found`, the message read from the usual error fields. */
  errorMessage?(reply: Reply<Partial<ErrorBody>>, found: string): string | undefined
}

const MESSAGE_FIELDS = [
  'message',
  'title',
  'detail',
  'errorMessages',
  'error',
  'error_description',
  'errors',
]
const MAX_FOUND_LENGTH = 600
const MAX_MESSAGE_LENGTH = 1000
const MAX_DEPTH = 5

/** Throws if the response is a failure. `body` is its JSON or, failing that, its text. */
export function throwIfFailed<ErrorBody>(
  rules: FailureRules<ErrorBody>,
  { ok, status, headers }: Response,
  body: unknown,
): void {
  const reply = { status, headers, body: (isRecord(body) ? body : {}) as Partial<ErrorBody> }
  if (ok && !rules.isFailure?.(reply)) return

  const found = shorten([...new Set(messagesIn(body))].join('; '), MAX_FOUND_LENGTH)
  const message = shorten(rules.errorMessage?.(reply, found) ?? found, MAX_MESSAGE_LENGTH)
  if (status === 429 || rules.isRateLimited?.(reply)) {
    const wait = retryAfterSec(headers)
    const advice = `${rules.name} is limiting requests. Try again in ${wait} s.`
    throw new ToolError('RATE_LIMITED', `${advice} ${message}`.trim(), {
      details: { status, retryAfterSec: wait },
    })
  }
  const outcome = `${rules.name} ${ok ? 'reported an error' : `answered ${status}`}`
  throw new ToolError('UPSTREAM_ERROR', message ? `${outcome}: ${message}` : `${outcome}.`, {
    details: { status },
  })
}

function messagesIn(value: unknown, depth = 0): string[] {
  if (!value || depth > MAX_DEPTH) return []
  if (Array.isArray(value)) return value.flatMap((item) => messagesIn(item, depth + 1))
  if (!isRecord(value)) return [String(value)]

  // In `{title: ['is too long']}`, `title` is the name of a field, and is not the message.
  const isFieldMap = depth > 0 && Object.values(value).every(Array.isArray)
  const known = MESSAGE_FIELDS.flatMap((field) => messagesIn(value[field], depth + 1))
  if (known.length > 0 && !isFieldMap) return known
  return Object.entries(value).flatMap(([field, problem]) =>
    messagesIn(problem, depth + 1).map((text) => `${field}: ${text}`),
  )
}

function shorten(text: string, maxLength: number): string {
  const line = text.replace(/\s+/g, ' ').trim()
  if (line.length <= maxLength) return line
  // Drops the word that was cut: half of an echoed token would slip past redaction.
  return `${line.slice(0, maxLength).replace(/[\w.~+/=%-]+$/, '')}…`
}
