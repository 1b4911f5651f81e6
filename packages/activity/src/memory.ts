import type { Entry } from './entry.ts'
import type { ActivityStore, Filter } from './store.ts'
import { tally } from './tally.ts'

const EXACT = ['userId', 'kind', 'agentId', 'integration', 'tool'] as const

function matches(entry: Entry, filter: Filter): boolean {
  const { outcome = entry.outcome, from = 0, to = Infinity } = filter
  return (
    EXACT.every((field) => filter[field] === undefined || filter[field] === entry[field]) &&
    (outcome === 'error' ? entry.outcome !== 'ok' : entry.outcome === outcome) &&
    entry.at >= from &&
    entry.at < to
  )
}

export function memoryActivityStore(): ActivityStore {
  const entries = new Map<string, Entry>()
  const matching = (filter: Filter) =>
    [...entries.values()]
      .filter((entry) => matches(entry, filter))
      .sort((a, b) => (a.id < b.id ? 1 : -1))

  return {
    async append(added) {
      for (const entry of added) entries.set(entry.id, entry)
    },
    list: async (filter, { before, limit }) =>
      matching(filter)
        .filter(({ id }) => before === undefined || id < before)
        .slice(0, limit),
    async *values(userId) {
      yield matching({ userId })
    },
    tallies: async (userId, from) =>
      tally(matching({ userId }).reverse())
        .filter(({ at }) => at >= from)
        .map(({ at, calls, errors }) => ({ at, calls, errors })),
    async prune(before, signal) {
      if (signal?.aborted) return
      for (const { id } of matching({ to: before })) entries.delete(id)
    },
  }
}
