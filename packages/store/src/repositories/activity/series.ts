import { setImmediate as nextTurn } from 'node:timers/promises'
import type { ExpressionBuilder, Kysely } from 'kysely'
import type { Tables } from '../../schema.ts'
import type { Filter } from './types.ts'

/** The most rows that a statement looks through, since SQLite runs it on the event loop. */
export const STEP = 2000
/** Sorts after every id. */
export const END = '~'

type Series = ExpressionBuilder<Tables, 'activity_series'>

/** Whether a series passes all of a filter but its times. */
export const passes = (filter: Filter) => (eb: Series) => {
  const { userId, kind, agentId, integration, tool, outcome } = filter
  const anyError = outcome === 'error'
  const exact = eb.and({
    user_id: userId,
    kind,
    agent_id: agentId,
    integration,
    tool,
    outcome: anyError ? undefined : outcome,
  })
  return anyError ? eb.and([exact, eb('outcome', '!=', 'ok')]) : exact
}

/** Conditions that cut one user's series, or everyone's, into steps. Other work runs in between. */
export async function* seriesSteps(db: Kysely<Tables>, userId?: string) {
  const owned = passes({ userId })
  let after = ''
  while (after !== END) {
    await nextTurn()
    const edge = await db
      .selectFrom('activity_series')
      .select('id')
      .where(owned)
      .where('id', '>', after)
      .orderBy('id')
      .limit(1)
      .offset(STEP - 1)
      .executeTakeFirst()
    const [low, high] = [after, edge?.id ?? END]
    yield (eb: Series) => eb.and([owned(eb), eb('id', '>', low), eb('id', '<=', high)])
    after = high
  }
}
