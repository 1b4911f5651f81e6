export { createSearchIndex, type SearchIndex, searchAll } from './search-index.ts'
export type { SearchDoc, SearchHit, SearchOptions } from './types.ts'
