import type { Records } from '@workbench/common'
import type { CooldownRecord, StoredRun } from './types.ts'

/** Reads and writes the runs in a user's record. */
export interface RunLog {
  read(userId: string): Promise<StoredRun[]>
  /** Replaces the earlier run in the same window. */
  add(userId: string, run: StoredRun): Promise<void>
  /** Applies the changes that `change` returns for each run. False if it returns none. */
  amend(
    userId: string,
    change: (run: StoredRun) => Partial<StoredRun> | undefined,
  ): Promise<boolean>
}

export function createRunLog(records: Records<CooldownRecord>): RunLog {
  return {
    async read(userId) {
      return (await records.get(userId))?.runs ?? []
    },

    async add(userId, run) {
      await records.add(userId, { runs: [] }, { userId })
      await records.update(userId, ({ runs }) => ({
        runs: [...runs.filter(({ window }) => window !== run.window), run],
      }))
    },

    async amend(userId, change) {
      const written = await records.update(userId, ({ runs }) => {
        const changes = runs.map(change)
        if (!changes.some(Boolean)) return undefined
        return { runs: runs.map((run, index) => ({ ...run, ...changes[index] })) }
      })
      return written !== undefined
    },
  }
}
