import { type Agent, search } from './check.ts'

const ROUNDS = 300

const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN

/** The first and the median time of a search by each agent, in ms. They take turns to go first. */
export async function timeSearches(agents: Agent[]) {
  const runs = agents.map((agent) => ({ agent, times: [] as number[] }))
  for (let round = 0; round < ROUNDS; round++) {
    for (const { agent, times } of round % 2 ? runs.toReversed() : runs) {
      const start = performance.now()
      await search(agent, { query: 'convert a document to pdf' })
      times.push(performance.now() - start)
    }
  }
  return runs.map(({ times }) => ({ first: times[0] ?? NaN, median: median(times) }))
}
