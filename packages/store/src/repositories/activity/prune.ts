import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Kysely } from 'kysely'
import type { Tables } from '../../schema.ts'
import { idFloor } from './ids.ts'
import { seriesSteps } from './series.ts'

/** Each deleted row rewrites a page of an index, so deleting goes in smaller steps than reading. */
const ROWS = 250

export async function prune(db: Kysely<Tables>, before: number, signal?: AbortSignal) {
  const cutoff = idFloor(before)

  async function repeat(step: { executeTakeFirst(): Promise<{ numDeletedRows: bigint }> }) {
    while (!signal?.aborted && (await step.executeTakeFirst()).numDeletedRows >= ROWS) {
      await nextTurn()
    }
  }

  await repeat(
    db
      .deleteFrom('activity')
      .where('id', 'in', ({ selectFrom }) =>
        selectFrom('activity').select('id').where('id', '<', cutoff).orderBy('id').limit(ROWS),
      ),
  )
  await repeat(
    db
      .deleteFrom('activity_tallies')
      .where('at', 'in', ({ selectFrom }) =>
        selectFrom('activity_tallies')
          .select('at')
          .where('at', '<', before)
          .orderBy('at')
          .limit(ROWS),
      ),
  )
  for await (const inStep of seriesSteps(db)) {
    if (signal?.aborted) return
    await db.deleteFrom('activity_series').where(inStep).where('last_entry', '<', cutoff).execute()
  }
}
