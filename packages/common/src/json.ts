import { isRecord } from './errors.ts'
import { ExactNumber, MARK, marking } from './exact-number.ts'
import { longNumbersIn } from './long-numbers.ts'

export { isRecord }

const JSON_START = /^\s*([[{"\d-]|true|false|null)/
const MARKED = new RegExp(`"${MARK}([-+.\\deE]+)"`, 'g')

/** `JSON.parse`, except that a number which it would round becomes an `ExactNumber`. */
export function parseJson(text: string): unknown {
  const marked = markNumbers(text)
  if (marked === text) return JSON.parse(text)
  try {
    return reviveNumbers(JSON.parse(marked))
  } catch (error) {
    // The text as it was sent fails too, and with the right position.
    JSON.parse(text)
    throw error
  }
}

/** Nothing when it is not JSON. The parser's own error would quote the text, secrets and all. */
export function tryParseJson(text: string): unknown {
  // Throwing costs far more than parsing a line, and a result may have thousands of plain lines.
  if (!JSON_START.test(text)) return undefined
  try {
    return parseJson(text)
  } catch {
    return undefined
  }
}

/** `JSON.stringify`, except that an `ExactNumber` is written as a number with all its digits. */
export function stringifyJson(
  value: unknown,
  replacer?: (key: string, value: unknown) => unknown,
  indent?: number,
): string {
  const { text, hasMarks } = marking(() => JSON.stringify(value, replacer, indent))
  return hasMarks ? unmarkNumbers(text) : text
}

const sortKeys = (_key: string, value: unknown) =>
  isRecord(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value

/** The same text for equal JSON, whatever the order of its keys. */
export const canonicalJson = (value: unknown): string => stringifyJson(value, sortKeys)

/** Turns the numbers that `JSON.parse` would round into marked strings, which any parser keeps. */
export function markNumbers(json: string): string {
  let output = ''
  let copied = 0
  for (const { start, end } of longNumbersIn(json)) {
    output += `${json.slice(copied, start)}"${MARK}${json.slice(start, end)}"`
    copied = end
  }
  return copied === 0 ? json : output + json.slice(copied)
}

/** Turns the marked strings of a JSON text back into numbers. */
export const unmarkNumbers = (json: string): string => json.replace(MARKED, '$1')

const exact = (digits: string) => new ExactNumber(digits)

/** Replaces, in place, each marked string of parsed JSON with what `revive` makes of its digits. */
export function reviveNumbers(parsed: unknown, revive: (digits: string) => unknown = exact) {
  const root: Record<string, unknown> = { parsed }
  const holders = [root]
  for (let holder = holders.pop(); holder; holder = holders.pop()) {
    for (const key of Array.isArray(holder) ? holder.keys() : Object.keys(holder)) {
      const item = holder[key]
      if (typeof item === 'object' && item !== null) holders.push(item as Record<string, unknown>)
      else if (typeof item === 'string' && item.startsWith(MARK)) {
        holder[key] = revive(item.slice(MARK.length))
      }
    }
  }
  return root.parsed
}

/** Whether a value holds an `ExactNumber`, at any depth. */
export function hasExactNumber(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false
  return value instanceof ExactNumber || Object.values(value).some(hasExactNumber)
}
