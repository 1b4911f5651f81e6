import { distance } from 'fastest-levenshtein'
import { type Indexed, rank } from './rank.ts'
import type { Steps } from './steps.ts'
import { tokensOf } from './terms.ts'
import type { SearchDoc } from './types.ts'
import { lettersOf, splitWords } from './words.ts'

const MAX_SUGGESTIONS = 5
const MAX_NAME_LENGTH = 200
const MIN_LIKENESS = 0.6

/** The names that have the same words as `name`, and then those that are spelt most like it. */
export function* nearNames<T extends SearchDoc>(
  indexes: Indexed<T>[],
  name: string,
  filter?: (doc: T) => boolean,
): Steps<string[]> {
  const guess = name.slice(0, MAX_NAME_LENGTH)
  const typed = lettersOf(guess)
  if (!typed) return []
  // A search finds the names with the same words, which saves stemming every name there is.
  const hits = yield* rank(indexes, guess, { limit: 10, filter })
  const reworded = hits.map((hit) => hit.doc).filter((doc) => termsOf(doc.name) === termsOf(guess))

  let near: { name: string; likeness: number }[] = []
  for (const { docs, corpus } of indexes) {
    docs.forEach((doc, id) => {
      const found = { name: doc.name, likeness: likeness(typed, corpus.nameLetters[id] ?? '') }
      if (found.likeness >= MIN_LIKENESS && (!filter || filter(doc))) near.push(found)
    })
    near = near.sort((a, b) => b.likeness - a.likeness).slice(0, 2 * MAX_SUGGESTIONS)
    yield
  }
  return [...new Set([...reworded, ...near].map((it) => it.name))].slice(0, MAX_SUGGESTIONS)
}

/** Equal for names of the same words in any order or form: `pull_requests_list` and `list_prs`. */
function termsOf(name: string): string {
  const terms = tokensOf(splitWords(name).words).map((token) => token.term)
  return terms.sort().join(' ')
}

/** From 0 to 1. Leaving out the start or end of a name, such as its integration, costs little. */
function likeness(typed: string, known: string): number {
  const longer = Math.max(typed.length, known.length)
  const lengthLikeness = Math.min(typed.length, known.length) / longer
  if (known.endsWith(typed) || known.startsWith(typed)) return (2 + lengthLikeness) / 3
  return lengthLikeness < MIN_LIKENESS ? 0 : 1 - distance(typed, known) / longer
}
