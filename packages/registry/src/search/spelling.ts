import { distance } from 'fastest-levenshtein'

/** Shorter words are too near to one another for a guess to help. */
const MIN_LENGTH = 4
const TWO_TYPOS_FROM = 9
const MAX_LENGTH = 40

/** The known words that `word` may be a slip for. Only a swap may change its first letter. */
export function corrections(word: string, sortedWords: string[]): string[] {
  if (word.length < MIN_LENGTH || word.length > MAX_LENGTH) return []
  const allowed = word.length >= TWO_TYPOS_FROM ? 2 : 1
  const edited = startingWith(word.charAt(0), sortedWords).filter(
    (known) => Math.abs(known.length - word.length) <= allowed && distance(word, known) <= allowed,
  )
  const swapped = swaps(word).filter((swap) => sortedWords[placeOf(swap, sortedWords)] === swap)
  return [...edited, ...swapped]
}

/** The known words that continue `start`: `calendar` for `calen`. */
export function completions(start: string, sortedWords: string[]): string[] {
  return start.length < MIN_LENGTH ? [] : startingWith(start, sortedWords)
}

/** A term less its last letters, since stemming leaves `reviewee` apart from `review`. */
export function shortenings(term: string): string[] {
  return [1, 2, 3].map((cut) => term.slice(0, -cut)).filter((start) => start.length > MIN_LENGTH)
}

function swaps(word: string): string[] {
  return Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2),
  )
}

function startingWith(start: string, sortedWords: string[]): string[] {
  return sortedWords.slice(placeOf(start, sortedWords), placeOf(`${start}\uffff`, sortedWords))
}

/** The position of the first word that does not sort before `word`. */
function placeOf(word: string, sortedWords: string[]): number {
  let low = 0
  let high = sortedWords.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((sortedWords[middle] ?? '') < word) low = middle + 1
    else high = middle
  }
  return low
}
