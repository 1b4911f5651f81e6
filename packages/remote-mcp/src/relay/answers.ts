import { isRecord, tryParseJson } from '@workbench/common'

export interface Answer {
  id: unknown
  /** It is an error, or a result with `isError`. */
  failed: boolean
}

const [QUOTE, BACKSLASH] = [34, 92]
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125]
/** A message's own fields are at depth 1, and those of its result at depth 2. */
const KEPT_DEPTH = 2
const KEPT_STRING_BYTES = 256
const MAX_OUTLINE_BYTES = 64 * 1024

/**
 * Finds the JSON-RPC answers in JSON as it streams. A message may have any size, so only its
 * outline is kept: deep values and long strings are emptied, and what is left is parsed.
 * The function that it gives takes the next chunk as Latin-1, and returns the answers that end in it.
 */
export function findAnswers(): (text: string) => Answer[] {
  let outline = ''
  let depth = 0
  /** The start of the string that is being read, or nothing outside a string. */
  let string: string | undefined
  /** The last chunk ended on a backslash, which escapes the first byte of this one. */
  let escaped = false

  const isKept = () => depth <= KEPT_DEPTH && outline.length < MAX_OUTLINE_BYTES

  /** Reads on in a string, and gives the position of its last byte in this chunk. */
  function readString(text: string, from: number): number {
    const first = escaped ? from + 1 : from
    let end = text.indexOf('"', first)
    while (end >= 0 && isEscaped(text, end, first)) end = text.indexOf('"', end + 1)
    escaped = end < 0 && isEscaped(text, text.length, first)
    if (isKept() && string !== undefined && string.length <= KEPT_STRING_BYTES) {
      string += text.slice(from, end < 0 ? undefined : end)
      if (end >= 0 && string.length <= KEPT_STRING_BYTES) outline += string
    }
    if (end < 0) return text.length - 1
    if (isKept()) outline += '"'
    string = undefined
    return end
  }

  return (text) => {
    const answers: Answer[] = []
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (string !== undefined) at = readString(text, at)
      else if (depth > 0 || code === OPEN_OBJECT) {
        if (code === CLOSE_OBJECT || code === CLOSE_LIST) depth--
        if (isKept()) outline += text[at]
        if (code === OPEN_OBJECT || code === OPEN_LIST) depth++
        if (code === QUOTE) string = ''
        if (depth > 0) continue
        answers.push(...answerIn(outline))
        outline = ''
      }
    }
    return answers
  }
}

/** Whether an odd number of backslashes stands before `at`, counting back to `first`. */
function isEscaped(text: string, at: number, first: number): boolean {
  let start = at
  while (start > first && text.charCodeAt(start - 1) === BACKSLASH) start--
  return (at - start) % 2 === 1
}

function answerIn(outline: string): Answer[] {
  // A long event comes here unparsed, with `data:` before each of its lines.
  const json = outline.replace(/[\r\n]data:/g, '')
  const message = tryParseJson(Buffer.from(json, 'latin1').toString())
  if (!isRecord(message) || !('result' in message || 'error' in message)) return []
  const { id, error, result } = message
  return [{ id, failed: Boolean(error) || (isRecord(result) && result.isError === true) }]
}
