import {
  CodedError,
  createMask,
  type ErrorCode,
  isCodedError,
  MASKED_WARNING,
  type Mask,
  messageOf,
  parseJson,
  stringifyJson,
} from '@workbench/common'

export function redactText(text: string, secrets: Iterable<string>): string {
  return createMask(secrets).text(text)
}

/** `value` as JSON, with the secrets masked in its strings, numbers and keys. */
export function maskJson(value: unknown, mask: Mask): string {
  try {
    return mask.stringify(value)
  } catch {
    // JSON has no bigint. A replacer would slow every call, so only a value that needs one gets it.
    const text = stringifyJson(value, (_, it) => (typeof it === 'bigint' ? String(it) : it))
    return mask.stringify(parseJson(text))
  }
}

/** Anything thrown, as an error with a code whose message and details hold none of the secrets. */
export function redactError(thrown: unknown, secrets: string[]): CodedError {
  const mask = createMask(secrets)
  const { code, details } = isCodedError(thrown) ? thrown : { code: 'TOOL_FAILED', details: {} }
  const message = mask.text(messageOf(thrown))
  let masked: Record<string, unknown> = {}
  try {
    masked = parseJson(maskJson(details, mask)) as Record<string, unknown>
  } catch {
    // A plugin's details need not be JSON, and then they are left out.
  }
  if (mask.count() > 0) masked = { ...masked, warnings: [MASKED_WARNING] }
  // A plugin's own code is any text, so it too may hold a secret.
  return new CodedError(mask.text(code) as ErrorCode, message, { details: masked })
}

const RECENT_LIMIT = 10_000

export interface RecentSecrets {
  add(secrets: string[]): void
  /** Masks every secret in recent use, in text that belongs to no one call. */
  redact(text: string): string
}

/** Remembers secrets in use, for an error that a plugin throws after its call has ended. */
export function createRecentSecrets(): RecentSecrets {
  const recent = new Set<string>()
  return {
    add(secrets: string[]) {
      for (const secret of secrets) recent.add(secret)
      for (const oldest of recent) {
        if (recent.size <= RECENT_LIMIT) break
        recent.delete(oldest)
      }
    },
    redact: (text: string) => redactText(text, recent),
  }
}
