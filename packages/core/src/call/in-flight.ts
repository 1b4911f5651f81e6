import { CodedError } from '@workbench/common'

export type InFlightLimit = <T>(userId: string, work: () => Promise<T>) => Promise<T>

/** Keeps one user's agents from taking the whole server. */
export function createInFlightLimit(limit = 256): InFlightLimit {
  const counts = new Map<string, number>()

  return async (userId, work) => {
    const running = counts.get(userId) ?? 0
    if (running >= limit) {
      throw new CodedError(
        'RATE_LIMITED',
        `You have ${limit} calls in flight, which is the limit. Wait for some to finish.`,
        { details: { retryAfterSec: 1 } },
      )
    }
    counts.set(userId, running + 1)
    try {
      return await work()
    } finally {
      const left = (counts.get(userId) ?? 1) - 1
      if (left > 0) counts.set(userId, left)
      else counts.delete(userId)
    }
  }
}
