import { spellings } from './spellings.ts'

const COVER = '[redacted]'
const NOTHING: Buffer = Buffer.alloc(0)

/** Hides secrets in any number of texts, and in one stream. */
export interface Mask {
  text(text: string): string
  /** Takes the stream's next chunk. It holds back only an end that could begin a secret. */
  push(chunk: Buffer): Buffer
  /** Takes the last chunk, and gives up what was held back. */
  end(chunk?: Buffer): Buffer
}

export interface MaskOptions {
  /** Pads or cuts `[redacted]` to the length of what it hides, so that framing stays true. */
  keepLength?: boolean
}

interface Match {
  start: number
  end: number
}

export function createMask(secrets: Iterable<string>, { keepLength }: MaskOptions = {}): Mask {
  const forms = spellings(secrets)
  let encoded: Buffer[] | undefined
  let held = NOTHING
  /** How many of the held bytes lie under a cover that has already gone out. */
  let heldCovered = 0

  /** `text` from `from`, with the matches covered. Those that overlap share one cover. */
  function cover(text: string, matches: Match[], from = 0): string {
    let output = ''
    let done = from
    for (const { start, end } of matches) {
      if (end <= done) continue
      const label = start < done ? '' : COVER
      const length = end - Math.max(start, done)
      output += text.slice(done, start)
      output += keepLength ? label.padEnd(length, '*').slice(0, length) : label
      done = end
    }
    return output + text.slice(done)
  }

  function next(chunk: Buffer, isLast: boolean): Buffer {
    encoded ??= forms.map((form) => Buffer.from(form))
    const data = held.length > 0 ? Buffer.concat([held, chunk]) : chunk
    const undecided = isLast ? data.length : startOfPartial(data, encoded)
    // A later match may prove to be part of a longer secret, so it waits too.
    const matches = matchesIn<Buffer>(data, encoded).filter(({ start }) => start <= undecided)
    const from = heldCovered
    const to = matches.reduce((last, { end }) => Math.max(last, end), Math.max(from, undecided))
    held = data.subarray(undecided)
    heldCovered = to - undecided

    if (matches.length === 0) return data.subarray(from, to)
    // Latin-1 maps bytes to characters one to one, so the bytes around a secret stay as they are.
    return Buffer.from(cover(data.toString('latin1', 0, to), matches, from), 'latin1')
  }

  return {
    text: (text) => cover(text, matchesIn<string>(text, forms)),
    push: (chunk) => next(chunk, false),
    end: (chunk = NOTHING) => next(chunk, true),
  }
}

function matchesIn<Form extends string | Buffer>(
  data: { indexOf(form: Form, from: number): number },
  forms: Form[],
): Match[] {
  const matches: Match[] = []
  for (const form of forms) {
    let start = data.indexOf(form, 0)
    while (start !== -1) {
      const end = start + form.length
      matches.push({ start, end })
      start = data.indexOf(form, end)
    }
  }
  return matches.sort((a, b) => a.start - b.start || a.end - b.end)
}

/** Where the longest end of `data` that begins a form starts, or else the length of `data`. */
function startOfPartial(data: Buffer, forms: Buffer[]): number {
  let earliest = data.length
  for (const form of forms) {
    const first = form.readUInt8(0)
    let at = data.indexOf(first, Math.max(0, data.length - form.length + 1))
    while (at !== -1 && data.compare(form, 0, data.length - at, at) !== 0) {
      at = data.indexOf(first, at + 1)
    }
    if (at !== -1) earliest = Math.min(earliest, at)
  }
  return earliest
}
