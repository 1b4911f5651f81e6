import { buildCorpus, type Corpus } from './corpus.ts'
import { nearNames } from './near-names.ts'
import { type Indexed, rank } from './rank.ts'
import { runAtOnce, runInSlices } from './steps.ts'
import type { SearchDoc, SearchHit, SearchOptions } from './types.ts'

export interface SearchIndex<T extends SearchDoc> extends Indexed<T> {
  /** Best first. A query with no meaningful word finds nothing. */
  search(query: string, options: SearchOptions<T>): SearchHit<T>[]
  /** Up to five names that a mistyped one may have meant, likeliest first. */
  nearNames(name: string, filter?: (doc: T) => boolean): string[]
}

export function createSearchIndex<T extends SearchDoc>(docs: T[]): SearchIndex<T> {
  return restoreSearchIndex(docs, runAtOnce(buildCorpus(docs)))
}

/** An index from the `corpus` of one with equal documents, such as one built in another thread. */
export function restoreSearchIndex<T extends SearchDoc>(docs: T[], corpus: Corpus): SearchIndex<T> {
  const index: SearchIndex<T> = {
    docs: [...docs],
    corpus,
    search: (query, options) => searchAll([index], query, options),
    nearNames: (name, filter) => runAtOnce(nearNames([index], name, filter)),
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
  options: SearchOptions<T>,
): SearchHit<T>[] {
  return runAtOnce(rank(indexes, query, options))
}

/** `createSearchIndex` for a server: it lets the event loop run every 10 ms. */
export async function createSearchIndexAsync<T extends SearchDoc>(
  docs: T[],
): Promise<SearchIndex<T>> {
  return restoreSearchIndex(docs, await runInSlices(buildCorpus(docs)))
}

/** `searchAll` for a server: it lets the event loop run every 10 ms. */
export function searchAllAsync<T extends SearchDoc>(
  indexes: SearchIndex<T>[],
  query: string,
  options: SearchOptions<T>,
): Promise<SearchHit<T>[]> {
  return runInSlices(rank(indexes, query, options))
}

/** `nearNames` over several indexes as one. It lets the event loop run every 10 ms. */
export function nearNamesAsync<T extends SearchDoc>(
  indexes: SearchIndex<T>[],
  name: string,
  filter?: (doc: T) => boolean,
): Promise<string[]> {
  return runInSlices(nearNames(indexes, name, filter))
}
