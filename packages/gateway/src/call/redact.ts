import { createMask, isRecord, spellings } from '@workbench/common'
import type { Failure } from './outcome.ts'

export function redactText(text: string, secrets: Iterable<string>): string {
  return createMask(secrets).text(text)
}

/** A copy of `value` as plain JSON, with the secrets masked in its strings, numbers and keys. */
export function redactJson(value: unknown, secrets: string[]): unknown {
  const text = JSON.stringify(value, (_, v) => (typeof v === 'bigint' ? String(v) : v)) ?? 'null'
  const holdsSecret = spellings(secrets).some((form) =>
    text.includes(JSON.stringify(form).slice(1, -1)),
  )
  if (!holdsSecret) return JSON.parse(text)

  const mask = createMask(secrets).text
  return JSON.parse(text, (_, item: unknown) => {
    if (typeof item === 'string') return mask(item)
    if (typeof item === 'number') {
      const masked = mask(String(item))
      return masked === String(item) ? item : masked
    }
    if (!isRecord(item)) return item
    return Object.fromEntries(Object.entries(item).map(([key, v]) => [mask(key), v]))
  })
}

export function redactFailure(failure: Failure, secrets: string[]): Failure {
  try {
    return { ...(redactJson(failure, secrets) as Failure), error: failure.error }
  } catch {
    // A plugin's details need not be JSON.
    return { error: failure.error, message: redactText(failure.message, secrets) }
  }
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
