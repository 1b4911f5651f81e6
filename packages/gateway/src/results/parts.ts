// Clients cut a longer reply before the model sees it: Gemini CLI over 40,000 characters, Codex over
// about 48,000 bytes, and Claude Code over 50,000 characters or 25,000 tokens.
export const REPLY_BYTES = 39_000
/** Room for the fields that say where a part belongs. */
export const PART_FIELDS_BYTES = 120

/** A piece of a long text, and how to read on. */
export interface Part {
  result: string
  resultId: string
  totalLength: number
  nextOffset: number | undefined
}

/** The start of `text` that takes up to `maxBytes` as a JSON string. */
export function startOf(text: string, maxBytes: number): string {
  let length = Math.min(maxBytes, text.length)
  for (;;) {
    // Never between the halves of a surrogate pair.
    if (length > 0 && (text.codePointAt(length - 1) ?? 0) > 0xffff) length -= 1
    const start = text.slice(0, length)
    const bytes = Buffer.byteLength(JSON.stringify(start))
    if (bytes <= maxBytes) return start
    length = Math.floor((length * maxBytes) / bytes)
  }
}

/** The part that holds `result`, which stands at `offset` in the whole text. */
export function partAt(
  resultId: string,
  result: string,
  offset: number,
  totalLength: number,
): Part {
  const end = offset + result.length
  return { result, resultId, totalLength, nextOffset: end < totalLength ? end : undefined }
}
