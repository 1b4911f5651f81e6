import { createSearchIndex, type SearchDoc } from '@workbench/registry'

export interface Timing {
  median: number
  p95: number
}

/** Repeats the tools, each round as other integrations, until there are `size`. */
export function growCatalogue(tools: SearchDoc[], size: number): SearchDoc[] {
  const rounds = Array.from({ length: Math.ceil(size / tools.length) }, (_, round) =>
    tools.map(({ name, description, group = 'toole' }) => ({
      name: `${group}${round}_${name}`,
      description,
      group: `${group}${round}`,
    })),
  )
  return rounds.flat().slice(0, size)
}

/** Builds an index, and returns a search for a user who may use 90% of it and has connected 10%. */
export function prepareSearch(catalogue: SearchDoc[]): {
  buildMs: number
  search(query: string): unknown
} {
  const start = performance.now()
  const index = createSearchIndex(catalogue)
  const buildMs = performance.now() - start

  const groups = [...new Set(catalogue.map((doc) => doc.group))]
  const denied = new Set(groups.filter((_, position) => position % 10 === 0))
  const connected = new Set(groups.filter((_, position) => position % 10 === 1))
  const options = {
    limit: 10,
    filter: (doc: SearchDoc) => !denied.has(doc.group),
    boost: (doc: SearchDoc) => (connected.has(doc.group) ? 1.3 : 1),
  }
  return { buildMs, search: (query) => index.search(query, options) }
}

/** A yardstick for the machine: look for the query's words in every description, unranked. */
export function scan(catalogue: SearchDoc[], query: string): SearchDoc[] {
  const words = query.toLowerCase().split(' ')
  return catalogue.filter((doc) => {
    const text = doc.description.toLowerCase()
    return words.every((word) => text.includes(word))
  })
}

export function timeQueries(queries: string[], run: (query: string) => unknown): Timing {
  const times = queries.map((query) => {
    const start = performance.now()
    run(query)
    return performance.now() - start
  })
  times.sort((a, b) => a - b)
  const at = (share: number) => times[Math.floor(times.length * share)] ?? Number.NaN
  return { median: at(0.5), p95: at(0.95) }
}
