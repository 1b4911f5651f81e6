import { messageOf } from '@workbench/common'
import { createSearchIndex, type Registry } from '@workbench/registry'
import { readSearchData, type SearchData } from './data.ts'
import { measureQuality } from './quality.ts'
import { REQUEST_SETS, readRequests } from './requests.ts'
import { loadShipped } from './shipped.ts'
import { growCatalogue, prepareSearch, scan, timeQueries } from './speed.ts'

const NDCG_TARGET = 0.56
const FIRST_TARGET = 0.75
const TOP_FIVE_TARGET = 0.95
const CATALOGUE_SIZE = 10_000
const TIMED_QUERIES = 500

const percent = (share: number) => `${(share * 100).toFixed(1)}%`
const ms = (time: number) => `${time.toFixed(2)} ms`

/** Returns the targets that it missed, as does `reportToole`. */
function reportShipped(registry: Registry, set: string): string[] {
  const requests = readRequests(set, registry)
  const { first, topFive } = measureQuality(requests, (query) =>
    registry.search(query, { limit: 5 }).map((tool) => tool.name),
  )
  console.log(
    `Shipped tools, ${set} set: ${requests.length} requests, ${registry.tools().length} tools`,
  )
  console.log(`  first ${percent(first)} (target ${percent(FIRST_TARGET)})`)
  console.log(`  in the top five ${percent(topFive)} (target ${percent(TOP_FIVE_TARGET)})`)
  const missed: string[] = []
  if (first < FIRST_TARGET) missed.push(`first on the ${set} set`)
  if (topFive < TOP_FIVE_TARGET) missed.push(`top five on the ${set} set`)
  return missed
}

function reportToole({ tooleTools, tooleQueries }: SearchData): string[] {
  const index = createSearchIndex(tooleTools)
  const { ndcg, first, topFive } = measureQuality(tooleQueries, (query) =>
    index.search(query, { limit: 5 }).map((hit) => hit.doc.name),
  )
  console.log(`ToolE: ${tooleQueries.length} queries, ${tooleTools.length} tools`)
  console.log(`  nDCG@5 ${ndcg.toFixed(3)} (target ${NDCG_TARGET})`)
  console.log(`  first ${percent(first)}, in the top five ${percent(topFive)}`)
  return ndcg < NDCG_TARGET ? ['nDCG@5 on ToolE'] : []
}

function reportMcpTools({ mcpTools }: SearchData): void {
  const index = createSearchIndex(mcpTools)
  console.log(`MCP servers' tools: ${mcpTools.length}`)
  for (const field of ['name', 'description'] as const) {
    const queries = mcpTools
      .filter((tool) => tool[field].trim())
      .map((tool) => ({ query: tool[field], tools: [tool.name] }))
    const { first } = measureQuality(queries, (query) =>
      index.search(query, { limit: 1 }).map((hit) => hit.doc.name),
    )
    console.log(`  first for its own ${field}: ${percent(first)} of ${queries.length}`)
  }
}

function reportSpeed({ tooleTools, tooleQueries, mcpTools }: SearchData): void {
  const catalogue = growCatalogue([...mcpTools, ...tooleTools], CATALOGUE_SIZE)
  const queries = tooleQueries.slice(0, TIMED_QUERIES).map(({ query }) => query)
  const { buildMs, search } = prepareSearch(catalogue)
  const indexed = timeQueries(queries, search)
  const scanned = timeQueries(queries, (query) => scan(catalogue, query))
  console.log(`Speed: ${queries.length} queries, ${catalogue.length} tools, with filter and boost`)
  console.log(`  build ${ms(buildMs)}`)
  console.log(`  search: median ${ms(indexed.median)}, 95th percentile ${ms(indexed.p95)}`)
  console.log(`  ${(scanned.median / indexed.median).toFixed(1)} times as fast as a substring scan`)
}

try {
  const data = readSearchData(process.argv[2] ?? '../shared/search-eval')
  const { registry } = await loadShipped()
  const missed = [
    ...REQUEST_SETS.flatMap((set) => reportShipped(registry, set)),
    ...reportToole(data),
  ]
  reportMcpTools(data)
  reportSpeed(data)
  if (missed.length > 0) throw new Error(`Below target: ${missed.join(', ')}.`)
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 1
}
