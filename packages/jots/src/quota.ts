import { CodedError } from '@workbench/common'
import type { Jot } from '@workbench/store'
import { MIB } from './limits.ts'

const MAX_JOTS = 1000
const MAX_TOTAL_SIZE = 500 * MIB

/** A change that adds nothing always passes, so that a user over the quota can get back under. */
export function checkQuota(jot: Jot, owned: Jot[]) {
  const before = owned.find(({ name }) => name === jot.name)
  const refuse = (limit: string) =>
    new CodedError(
      'JOT_QUOTA_REACHED',
      `"${jot.name}" takes this user past their limit of ${limit}. Delete a jot that is no longer needed.`,
    )
  if (!before && owned.length >= MAX_JOTS) throw refuse('1,000 jots')

  const growth = jot.size - (before?.size ?? 0)
  const total = owned.reduce((sum, { size }) => sum + size, growth)
  if (growth > 0 && total > MAX_TOTAL_SIZE) throw refuse('500 MiB of jots')
}
