import type { Records } from '@workbench/common'
import type { Packed } from './jobs/state.ts'

/**
 * Most servers list the same tools to everyone, so a baseline that several accounts have is stored
 * once for its server. One that only one account has may be private, and stays in that account's record.
 */
export interface CommonBaselines {
  get(digest: string): Promise<Packed | undefined>
  /** Call it before an account starts to use one, and again once `isUsed` knows that it does. */
  keep(baseline: Packed): Promise<unknown>
  /** Deletes it unless an account uses it. */
  release(digest: string): Promise<void>
}

export function commonBaselines(
  records: Records<Packed>,
  serverKey: string,
  isUsed: (digest: string) => Promise<boolean>,
): CommonBaselines {
  const keyOf = (digest: string) => `${serverKey} ${digest}`
  const keep = (baseline: Packed) => records.add(keyOf(baseline.digest), baseline)

  return {
    keep,
    get: (digest) => records.get(keyOf(digest)),

    async release(digest) {
      if (await isUsed(digest)) return
      const taken = await records.take(keyOf(digest))
      // Another process may have given it to an account meanwhile.
      if (taken && (await isUsed(digest))) await keep(taken)
    },
  }
}
