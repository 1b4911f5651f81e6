import type { Context } from '../../context.ts'
import { append } from './append.ts'
import { list } from './list.ts'
import { prune } from './prune.ts'
import { seriesSteps } from './series.ts'
import type { ActivityStore } from './types.ts'

export function activityRepository({ db }: Pick<Context, 'db'>): ActivityStore {
  return {
    append: (entries) => append(db, entries),
    list: (filter, page) => list(db, filter, page),
    prune: (before, signal) => prune(db, before, signal),

    async *values(userId) {
      for await (const inStep of seriesSteps(db, userId)) {
        const rows = await db
          .selectFrom('activity_series')
          .select(['agent_id', 'agent_name', 'integration', 'tool', 'outcome'])
          .where(inStep)
          .execute()
        yield rows.map((row) => ({
          agentId: row.agent_id,
          agentName: row.agent_name,
          integration: row.integration ?? undefined,
          tool: row.tool ?? undefined,
          outcome: row.outcome,
        }))
      }
    },

    tallies: (userId, from) =>
      db
        .selectFrom('activity_tallies')
        .select(['at', 'calls', 'errors'])
        .where('user_id', '=', userId)
        .where('at', '>=', from)
        .orderBy('at')
        .execute(),
  }
}
