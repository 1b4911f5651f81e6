import { createMask, MASKED_WARNING, type Mask, parseJson, stringifyJson } from '@workbench/common'
import type { Failure } from './outcome.ts'

export function redactText(text: string, secrets: Iterable<string>): string {
  return createMask(secrets).text(text)
}

/** A copy of `value` as plain JSON, with the secrets masked in its strings, numbers and keys. */
export function maskJson(value: unknown, mask: Mask): unknown {
  try {
    return mask.json(value)
  } catch {
    // JSON has no bigint. A replacer would slow every call, so only a value that needs one gets it.
    const text = stringifyJson(value, (_, it) => (typeof it === 'bigint' ? String(it) : it))
    return mask.json(parseJson(text))
  }
}

export function redactFailure(failure: Failure, secrets: string[]): Failure {
  const mask = createMask(secrets)
  let masked: Failure
  try {
    masked = { ...(maskJson(failure, mask) as Failure), error: failure.error }
  } catch {
    // A plugin's details need not be JSON.
    masked = { error: failure.error, message: mask.text(failure.message) }
  }
  return mask.count() > 0 ? { ...masked, warnings: [MASKED_WARNING] } : masked
}

const RECENT_LIMIT = 10_000

/** Remembers secrets in use, for an error that a plugin throws after its call has ended. */
export function createRecentSecrets() {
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
