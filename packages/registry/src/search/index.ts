export {
  createSearchIndex,
  createSearchIndexAsync,
  nearNamesAsync,
  restoreSearchIndex,
  type SearchIndex,
  searchAll,
  searchAllAsync,
} from './search-index.ts'
export type { SearchDoc, SearchHit, SearchOptions } from './types.ts'
