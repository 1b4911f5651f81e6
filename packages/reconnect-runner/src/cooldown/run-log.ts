import type { Records } from '@workbench/common'
import type { CooldownRecord, StoredRun } from './types.ts'

/** Reads and writes the runs in a user's record. */
export function createRunLog(records: Records<CooldownRecord>) {
  return {
    async read(userId: string): Promise<StoredRun[]> {
      return (await records.get(userId))?.runs ?? []
    },

    /** Replaces the earlier run in the same window. */
    async add(userId: string, run: StoredRun): Promise<void> {
      await records.add(userId, { runs: [] }, { userId })
      await records.update(userId, ({ runs }) => ({
        runs: [...runs.filter(({ window }) => window !== run.window), run],
      }))
    },

    /** Applies the changes that `change` returns for each run. False if it returns none. */
    async amend(
      userId: string,
      change: (run: StoredRun) => Partial<StoredRun> | undefined,
    ): Promise<boolean> {
      const written = await records.update(userId, ({ runs }) => {
        const changes = runs.map(change)
        if (!changes.some(Boolean)) return undefined
        return { runs: runs.map((run, index) => ({ ...run, ...changes[index] })) }
      })
      return written !== undefined
    },
  }
}
