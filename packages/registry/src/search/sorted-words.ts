/**
 * Distinct strings in order, joined into one. A vocabulary may have half a million words, and in
 * this form it takes little memory and no time to pass from one thread to another.
 */
export interface SortedWords {
  text: string
  /** Word `n` lies between `bounds[n]` and `bounds[n + 1]`. */
  bounds: Uint32Array
}

export function sortWords(distinct: Iterable<string>): SortedWords {
  const words = [...distinct].sort()
  const bounds = new Uint32Array(words.length + 1)
  words.forEach((word, position) => {
    bounds[position + 1] = (bounds[position] ?? 0) + word.length
  })
  return { text: words.join(''), bounds }
}

export const wordAt = ({ text, bounds }: SortedWords, position: number): string =>
  text.slice(bounds[position], bounds[position + 1])

/** -1 if it is not there. */
export function positionOf(word: string, words: SortedWords): number {
  const position = placeOf(word, words)
  return position < words.bounds.length - 1 && wordAt(words, position) === word ? position : -1
}

export function startingWith(start: string, words: SortedWords, limit: number): string[] {
  const first = placeOf(start, words)
  const end = Math.min(first + limit, placeOf(`${start}\uffff`, words))
  const found: string[] = []
  for (let position = first; position < end; position++) found.push(wordAt(words, position))
  return found
}

/** The position of the first word that does not sort before `word`. */
function placeOf(word: string, words: SortedWords): number {
  let low = 0
  let high = words.bounds.length - 1
  while (low < high) {
    const middle = (low + high) >>> 1
    if (sortsBefore(words, middle, word)) low = middle + 1
    else high = middle
  }
  return low
}

/** The same as `wordAt(words, position) < word`, without making a string at each step of a search. */
function sortsBefore({ text, bounds }: SortedWords, position: number, word: string): boolean {
  const start = bounds[position] ?? 0
  const length = (bounds[position + 1] ?? 0) - start
  for (let at = 0; at < length && at < word.length; at++) {
    const difference = text.charCodeAt(start + at) - word.charCodeAt(at)
    if (difference !== 0) return difference < 0
  }
  return length < word.length
}
