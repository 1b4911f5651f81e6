import { buildCorpus, type Corpus } from './corpus.ts'
import { nearNames } from './near-names.ts'
import { parseQuery } from './query.ts'
import { scoreCorpus } from './score.ts'
import type { SearchDoc, SearchHit, SearchOptions } from './types.ts'

const MAX_QUERY_LENGTH = 2000
/** Far above what words can score, so that no boost overtakes a tool asked for by name. */
const EXACT_NAME_SCORE = 1e6

export interface SearchIndex<T extends SearchDoc> {
  /** Best first. A query with no meaningful word finds nothing. */
  search(query: string, options: SearchOptions<T>): SearchHit<T>[]
  /** Up to five names that a mistyped one may have meant, likeliest first. */
  nearNames(name: string, filter?: (doc: T) => boolean): string[]
  /** For `searchAll` only. */
  readonly corpus: Corpus<T>
}

export function createSearchIndex<T extends SearchDoc>(docs: T[]): SearchIndex<T> {
  const index: SearchIndex<T> = {
    corpus: buildCorpus(docs),
    search: (query, options) => searchAll([index], query, options),
    nearNames: (name, filter) =>
      nearNames(index.corpus.docs, name, filter, (query) =>
        index.search(query, { limit: 10, filter }).map((hit) => hit.doc),
      ),
  }
  return index
}

/**
 * Searches several indexes as one: the scores are those of a single index of all their documents.
 * Only the first 2,000 characters of the query are read, and at most 300 words of those.
 */
export function searchAll<T extends SearchDoc>(
  indexes: SearchIndex<T>[],
  query: string,
  { limit, filter, boost }: SearchOptions<T>,
): SearchHit<T>[] {
  const text = query.slice(0, MAX_QUERY_LENGTH)
  const corpora = indexes.map((index) => index.corpus)
  const parsed = parseQuery(text, corpora)
  const name = text.replace(/["'`]/g, '').trim()
  const best: SearchHit<T>[] = []

  for (const corpus of corpora) {
    const scores = scoreCorpus(corpus, parsed)
    const named = corpus.idsByName.get(name.toLowerCase()) ?? []
    corpus.docs.forEach((doc, id) => {
      const wordScore = scores[id] ?? 0
      const isNamed = named.includes(id)
      if (wordScore === 0 && !isNamed) return
      if (filter && !filter(doc)) return
      let score = wordScore * (boost?.(doc) ?? 1)
      if (isNamed) score += doc.name === name ? 2 * EXACT_NAME_SCORE : EXACT_NAME_SCORE
      keepIfBest(best, doc, score, limit)
    })
  }
  return best
}

/** Cheaper than sorting every match. Of two equal scores, the earlier document stays ahead. */
function keepIfBest<T>(best: SearchHit<T>[], doc: T, score: number, limit: number): void {
  if (best.length >= limit && score <= (best.at(-1)?.score ?? 0)) return
  const place = best.findLastIndex((hit) => hit.score >= score) + 1
  best.splice(place, 0, { doc, score })
  if (best.length > limit) best.pop()
}
