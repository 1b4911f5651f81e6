import { isRecord } from './errors.ts'
import { createFinder, type Match, startOfPartial } from './find-forms.ts'
import { parseJson, stringifyJson } from './json.ts'
import { findUnwrapped, unwrap } from './line-breaks.ts'
import { hasPieces, inJson, isShort, spellings } from './spellings.ts'

const COVER = '[redacted]'
const NOTHING: Buffer = Buffer.alloc(0)

/** What an agent is told when a reply was masked. */
export const MASKED_WARNING = `A credential in this result was masked as ${COVER}. The service holds the real text, so do not write the masked text back.`

/** `[redacted]`, padded or cut to the length of what it hides, so that framing stays true. */
export const coverOfLength = (length: number, label = COVER) =>
  label.padEnd(length, '*').slice(0, length)

// A short secret is also an ordinary word or number, so it is masked only after such a label.
const LABEL =
  /(\b(basic|bearer|token) +|(auth|authorization|key|password|pin|secret|session|token)\\*["']? ?[:=] ?\\*["']?)$/i
const LABEL_LENGTH = 32
const SHORTEST = 4

/** Hides secrets in any number of texts, and in one stream. */
export interface Mask {
  text(text: string): string
  /** A copy of a value as plain JSON, with the secrets masked in its strings, keys and numbers. */
  json(value: unknown): unknown
  /** The same as JSON text. It parses nothing unless a secret may be there. */
  stringify(value: unknown): string
  /** Takes the stream's next chunk. It holds back only an end that could begin a secret. */
  push(chunk: Buffer): Buffer
  /** Takes the last chunk, and gives up what was held back. */
  end(chunk?: Buffer): Buffer
  /** How many places it has masked so far. */
  count(): number
}

export interface MaskOptions {
  /** Pads or cuts `[redacted]` to the length of what it hides, so that framing stays true. */
  keepLength?: boolean
}

export function createMask(secrets: Iterable<string>, { keepLength }: MaskOptions = {}): Mask {
  const all = [...secrets]
  const forms = spellings(all)
  const short = all.filter((secret) => secret.length >= SHORTEST && isShort(secret))
  const [findLong, findShort] = [createFinder(forms), createFinder(short)]
  // Unwrapping reads a text again, so it waits for a piece to be found where that is enough.
  const alwaysUnwraps = all.some((secret) => !isShort(secret) && !hasPieces(secret))
  let count = 0
  let held = NOTHING
  /** How many of the held bytes lie under a cover that has already gone out. */
  let heldCovered = 0
  /** The last of the stream before the held bytes, which may be a label or a line of base64. */
  let passed = ''

  function matchesIn(text: string, before: string): Match[] {
    const isLabelled = ({ start, end }: Match) =>
      !/\w/.test(text.charAt(end)) &&
      LABEL.test(start < LABEL_LENGTH ? before + text.slice(0, start) : labelAt(text, start))
    const long = findLong(text)
    return long
      .concat(long.length > 0 || alwaysUnwraps ? findUnwrapped(findLong, text, before) : [])
      .concat(findShort(text).filter(isLabelled))
      .sort((a, b) => a.start - b.start || b.end - a.end)
  }

  /** `text` from `from`, with the matches covered. Those that overlap share one cover. */
  function cover(text: string, matches: Match[], from = 0): string {
    let output = ''
    let done = from
    for (const { start, end } of matches) {
      if (end <= done) continue
      const label = start < done ? '' : COVER
      const length = end - Math.max(start, done)
      if (label) count++
      output += text.slice(done, start)
      output += keepLength ? coverOfLength(length, label) : label
      done = end
    }
    return output + text.slice(done)
  }

  const shortest = forms.concat(short).reduce((least, it) => Math.min(least, it.length), Infinity)
  const maskText = (text: string, before = '') =>
    text.length < shortest ? text : cover(text, matchesIn(text, before))

  /** Masks parsed JSON. An object is changed in place unless one of its keys has to change. */
  function maskItem(item: unknown, key = ''): unknown {
    if (Array.isArray(item)) return item.map((inner) => maskItem(inner, key))
    if (isRecord(item)) {
      const names = Object.keys(item)
      for (const name of names) item[name] = maskItem(item[name], name)
      const masked = names.map((name) => maskText(name))
      if (masked.every((name, at) => name === names[at])) return item
      return Object.fromEntries(names.map((name, at) => [masked[at], item[name]]))
    }
    if (item === null || typeof item === 'boolean') return item
    const masked = maskText(String(item), `${key}:`)
    return masked === String(item) ? item : masked
  }

  function mayHoldSecret(json: string): boolean {
    const find = createFinder([...forms, ...short].map(inJson))
    return find(json).length > 0 || (alwaysUnwraps && findUnwrapped(find, json).length > 0)
  }

  function json(value: unknown): unknown {
    const text = stringifyJson(value) ?? 'null'
    return mayHoldSecret(text) ? maskItem(parseJson(text)) : parseJson(text)
  }

  function stringify(value: unknown): string {
    const text = stringifyJson(value) ?? 'null'
    return mayHoldSecret(text) ? stringifyJson(maskItem(parseJson(text))) : text
  }

  /** Where the end of a stream's text begins that could be the start of a secret. */
  function startOfUndecided(text: string): number {
    // A short secret waits for the character after it, which may make it part of a longer word.
    const plain = startOfPartial(text, [...forms, ...short.map((secret) => `${secret}\0`)])
    const longest = forms.reduce((most, form) => Math.max(most, form.length), 0)
    const from = Math.max(0, text.length - 2 * longest)
    const tail = unwrap(text.slice(from), passed + labelAt(text, from))
    return tail ? Math.min(plain, from + tail.placeOf(startOfPartial(tail.text, forms))) : plain
  }

  function next(chunk: Buffer, isLast: boolean): Buffer {
    if (all.length === 0 || chunk.length + held.length === 0) return chunk
    const data = held.length > 0 ? Buffer.concat([held, chunk]) : chunk
    // Latin-1 maps bytes to characters one to one, so the bytes around a secret stay as they are.
    const text = data.toString('latin1')
    const undecided = isLast ? text.length : startOfUndecided(text)
    // A later match may prove to be part of a longer secret, so it waits too.
    const matches = matchesIn(text, passed).filter(({ start }) => start < undecided)
    const from = heldCovered
    const to = matches.reduce((last, { end }) => Math.max(last, end), Math.max(from, undecided))
    held = data.subarray(undecided)
    heldCovered = to - undecided
    passed = (passed + labelAt(text, undecided)).slice(-LABEL_LENGTH)

    if (matches.length === 0) return data.subarray(from, to)
    return Buffer.from(cover(text.slice(0, to), matches, from), 'latin1')
  }

  return {
    text: (text) => maskText(text),
    json,
    stringify,
    push: (chunk) => next(chunk, false),
    end: (chunk = NOTHING) => next(chunk, true),
    count: () => count,
  }
}

const labelAt = (text: string, end: number) => text.slice(Math.max(0, end - LABEL_LENGTH), end)
