import { type Clock, CodedError, hashToken, type Records } from '@workbench/common'

/** Sign-ins that are waiting for the provider's callback, by `state`. */
export interface PendingSignIns<Pending> {
  add(state: string, pending: Pending): Promise<void>
  /** Reads it without using it up. */
  peek(state: string): Promise<Pending | undefined>
  /** Takes it, once, for the user who began it. Anyone else's attempt fails and leaves it usable. */
  claim(state: string, userId: string): Promise<Pending>
}

export function createPendingSignIns<Pending extends { userId: string }>(options: {
  records: Records<Pending>
  ttlMs: number
  now?: Clock
}): PendingSignIns<Pending> {
  const { records, ttlMs, now = Date.now } = options
  const peek = (state: string) => records.get(hashToken(state))

  return {
    add: (state, pending) =>
      records.put(hashToken(state), pending, { userId: pending.userId, expiresAt: now() + ttlMs }),

    peek,

    async claim(state, userId) {
      const found = await peek(state)
      if (found && found.userId !== userId) {
        throw new CodedError('OTHER_USER', 'Someone else began this sign-in. Start your own.')
      }
      const taken = found && (await records.take(hashToken(state)))
      if (taken) return taken
      throw new CodedError('BAD_STATE', 'This sign-in has expired or was used. Start it again.')
    },
  }
}
