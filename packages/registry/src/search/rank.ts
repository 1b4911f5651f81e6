import { type Corpus, nameTerm, rangeOf } from './corpus.ts'
import { parseQuery } from './query.ts'
import { scoreCorpus } from './score.ts'
import type { Steps } from './steps.ts'
import type { SearchDoc, SearchHit, SearchOptions } from './types.ts'

const MAX_QUERY_LENGTH = 2000
/** Far above what words can score, so that no boost overtakes a tool asked for by name. */
const EXACT_NAME_SCORE = 1e6

/** Documents, and the corpus that was built from them. */
export interface Indexed<T> {
  readonly docs: T[]
  readonly corpus: Corpus
}

/** The best documents of all the indexes for a query, best first. */
export function* rank<T extends SearchDoc>(
  indexes: Indexed<T>[],
  query: string,
  { limit, filter, boost }: SearchOptions<T>,
): Steps<SearchHit<T>[]> {
  const text = query.slice(0, MAX_QUERY_LENGTH)
  const corpora = indexes.map((index) => index.corpus)
  const parsed = yield* parseQuery(text, corpora)
  const name = text.replace(/["'`]/g, '').trim()
  const best: SearchHit<T>[] = []

  function rankOne({ docs, corpus }: Indexed<T>, at: number): void {
    const scores = scoreCorpus(corpus, at, parsed)
    const range = rangeOf(corpus, nameTerm(name))
    const named = range && new Set(corpus.ids.subarray(range.start, range.end))
    docs.forEach((doc, id) => {
      const wordScore = scores[id] ?? 0
      const isNamed = named?.has(id)
      if (wordScore === 0 && !isNamed) return
      let score = wordScore * (boost?.(doc) ?? 1)
      if (isNamed) score += doc.name === name ? 2 * EXACT_NAME_SCORE : EXACT_NAME_SCORE
      // Keeping only the best is cheaper than sorting every match. A tie goes to the earlier one.
      if (best.length >= limit && score <= (best.at(-1)?.score ?? 0)) return
      if (filter && !filter(doc)) return
      best.splice(best.findLastIndex((hit) => hit.score >= score) + 1, 0, { doc, score })
      if (best.length > limit) best.pop()
    })
  }

  for (const [at, index] of indexes.entries()) {
    rankOne(index, at)
    yield
  }
  return best
}
