import type { Match } from './find-forms.ts'

// Mail, PEM and some APIs wrap base64 in lines, so a break can fall inside an encoded secret.

/** A wrapped line has 60 characters or more. Ordinary lines seldom end in so long a word. */
const AFTER_BASE64 = String.raw`(?<=(?:[\w+/-]|\\(?![rn])){24})`
const BREAK = String.raw`(?:\r?\n|(?:\\{1,4}r)?\\{1,4}n) {0,16}`
/** A stream's chunk can end inside a break. */
const START_OF_BREAK = String.raw`(?:\r|\\{1,4}(?:r\\{0,4})?)$`
const WRAP = new RegExp(String.raw`(?=[\r\n\\])${AFTER_BASE64}(?:${BREAK}|${START_OF_BREAK})`, 'g')
/** A looser test, which is several times quicker since it stops only at the end of a line. */
const MAY_WRAP = /(?:\n|\\n)(?<=[\w+/\\\r-]{24}[\nn])/

export interface Unwrapped {
  text: string
  /** Where the character at `index` stood in the wrapped text. */
  placeOf(index: number): number
}

/**
 * Takes the line breaks out of the base64 in a text, whether they are plain or escaped for JSON.
 * `before` is what came just before the text. It gives nothing if there is no such break.
 */
export function unwrap(text: string, before: string): Unwrapped | undefined {
  const whole = before + text
  /** Where each line starts in the output, and in `text`. */
  const [starts, places] = [[0], [0]]
  let output = ''
  let copied = before.length
  WRAP.lastIndex = copied
  for (let found = WRAP.exec(whole); found; found = WRAP.exec(whole)) {
    output += whole.slice(copied, found.index)
    copied = WRAP.lastIndex
    starts.push(output.length)
    places.push(copied - before.length)
  }
  if (starts.length === 1) return undefined

  function placeOf(index: number): number {
    let [line, next] = [0, starts.length]
    while (next - line > 1) {
      const middle = (line + next) >> 1
      if ((starts[middle] ?? 0) <= index) line = middle
      else next = middle
    }
    return (places[line] ?? 0) + index - (starts[line] ?? 0)
  }
  return { text: output + whole.slice(copied), placeOf }
}

/** What `find` matches once the base64 in a text is unwrapped. */
export function findUnwrapped(find: (text: string) => Match[], text: string, before = ''): Match[] {
  const flat = MAY_WRAP.test(before + text) && unwrap(text, before)
  if (!flat) return []
  return find(flat.text).map(({ start, end }) => ({
    start: flat.placeOf(start),
    end: flat.placeOf(end - 1) + 1,
  }))
}
