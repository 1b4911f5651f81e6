import { distance } from 'fastest-levenshtein'
import { tokensOf } from './terms.ts'
import type { SearchDoc } from './types.ts'
import { splitWords } from './words.ts'

const MAX_SUGGESTIONS = 5
const MAX_NAME_LENGTH = 200
const MIN_LIKENESS = 0.6

/** `search` finds the reworded names, which saves stemming every name there is. */
export function nearNames<T extends SearchDoc>(
  docs: T[],
  name: string,
  filter: ((doc: T) => boolean) | undefined,
  search: (query: string) => T[],
): string[] {
  const guess = name.slice(0, MAX_NAME_LENGTH)
  const typed = lettersOf(guess)
  if (!typed) return []
  const reworded = search(guess).filter((doc) => termsOf(doc.name) === termsOf(guess))
  const near = docs
    .filter((doc) => !filter || filter(doc))
    .map((doc) => ({ name: doc.name, likeness: likeness(typed, lettersOf(doc.name)) }))
    .filter((candidate) => candidate.likeness >= MIN_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness)
  return [...new Set([...reworded, ...near].map((candidate) => candidate.name))].slice(
    0,
    MAX_SUGGESTIONS,
  )
}

/** Equal for names of the same words in any order or form: `pull_requests_list` and `list_prs`. */
function termsOf(name: string): string {
  const terms = tokensOf(splitWords(name).words).map((token) => token.term)
  return terms.sort().join(' ')
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
}

/** From 0 to 1. Leaving out the start or end of a name, such as its integration, costs little. */
function likeness(typed: string, known: string): number {
  const longer = Math.max(typed.length, known.length)
  const lengthLikeness = Math.min(typed.length, known.length) / longer
  if (known.endsWith(typed) || known.startsWith(typed)) return (2 + lengthLikeness) / 3
  return lengthLikeness < MIN_LIKENESS ? 0 : 1 - distance(typed, known) / longer
}
