// A shorter value would match ordinary text, and masking that would spoil replies.
const MIN_LENGTH = 8
const NEVER_ESCAPED = /^[\w.-]+$/

/** The secrets of 8 characters or more, in each form that a server might echo. */
export function spellings(secrets: Iterable<string>): string[] {
  const found = new Set<string>()
  for (const secret of secrets) {
    if (secret.length < MIN_LENGTH) continue
    found.add(secret)
    if (!NEVER_ESCAPED.test(secret)) for (const form of escapedForms(secret)) found.add(form)
  }
  return [...found]
}

function escapedForms(secret: string): string[] {
  const inUrl = encodeURIComponent(secret)
  const inForm = new URLSearchParams({ s: secret }).toString().slice('s='.length)
  // A header's bytes are read as Latin-1, though they may be UTF-8.
  const inHeader = Buffer.from(secret).toString('latin1')
  // A tool's result is often JSON text inside JSON.
  const inNestedJson = inJson(secret).flatMap(inJson)
  return [inUrl, inForm, inHeader, ...inJson(secret), ...inNestedJson]
}

function inJson(text: string): string[] {
  const escaped = JSON.stringify(text).slice(1, -1)
  return [escaped, escaped.replaceAll('/', '\\/')]
}
