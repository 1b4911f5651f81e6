import type { LabelledQuery } from './data.ts'

export interface Quality {
  ndcg: number
  first: number
  topFive: number
}

/** Means over the queries. By the first right tool, nDCG@5 is 1 / log2(rank + 1), or 0 past fifth. */
export function measureQuality(
  queries: LabelledQuery[],
  rankNames: (query: string) => string[],
): Quality {
  const ranks = queries
    .map(({ query, tools }) => rankNames(query).findIndex((name) => tools.includes(name)) + 1)
    .filter((rank) => rank >= 1 && rank <= 5)
  return {
    ndcg: ranks.reduce((sum, rank) => sum + 1 / Math.log2(rank + 1), 0) / queries.length,
    first: ranks.filter((rank) => rank === 1).length / queries.length,
    topFive: ranks.length / queries.length,
  }
}
