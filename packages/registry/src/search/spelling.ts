import { distance } from 'fastest-levenshtein'
import { positionOf, type SortedWords, startingWith } from './sorted-words.ts'

/** Shorter words are too near to one another for a guess to help. */
const MIN_LENGTH = 4
const TWO_TYPOS_FROM = 9
const MAX_LENGTH = 40
/** Limits for one vocabulary, far above what real tools reach. They bound the time of a search. */
const MAX_COMPARED = 2000
const MAX_COMPLETIONS = 100

/** The known words that `word` may be a slip for. Only a swap may change its first letter. */
export function corrections(word: string, words: SortedWords): string[] {
  if (word.length < MIN_LENGTH || word.length > MAX_LENGTH) return []
  const allowed = word.length >= TWO_TYPOS_FROM ? 2 : 1
  const edited = startingWith(word.charAt(0), words, MAX_COMPARED).filter(
    (known) => Math.abs(known.length - word.length) <= allowed && distance(word, known) <= allowed,
  )
  const swapped = swaps(word).filter((swap) => positionOf(swap, words) !== -1)
  return [...edited, ...swapped]
}

/** The known words that continue `start`: `calendar` for `calen`. */
export function completions(start: string, words: SortedWords): string[] {
  return start.length < MIN_LENGTH ? [] : startingWith(start, words, MAX_COMPLETIONS)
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
