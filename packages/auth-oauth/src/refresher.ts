import {
  type Clock,
  CodedError,
  hashToken,
  type Leases,
  memoryLeases,
  withLease,
} from '@workbench/common'
import { attempt, type Renewable } from './attempt.ts'
import type { SignIn, TokenSlot } from './slot.ts'
import { isExpired, isSameAccessToken, type Tokens } from './tokens.ts'

const LEASE_MS = 15_000

export interface Refresher {
  /**
   * Gives the tokens that replace `stale`. It refreshes only if nobody else already has.
   * Throws `NOT_CONNECTED` when the sign-in has ended, and `UPSTREAM_ERROR` when it is intact.
   */
  renew(target: Renewable, stale: Tokens): Promise<Tokens>
  /** Runs `work` while no refresh of that slot does, for example to move the sign-in. */
  exclusive<T>(slot: Pick<TokenSlot, 'id'>, work: () => Promise<T>): Promise<T>
  /** Waits for the refreshes under way. Call it before closing the store. */
  settled(): Promise<void>
}

export interface RefresherOptions {
  /** Processes that share a slot must share these. By default they cover only this refresher. */
  leases?: Leases
  now?: Clock
}

/** Runs one refresh at a time for each sign-in, among all processes that share `leases`. */
export function createRefresher(options: RefresherOptions = {}): Refresher {
  const { leases = memoryLeases(), now = Date.now } = options
  const running = new Map<string, Promise<Tokens>>()

  const exclusive = <T>(slot: Pick<TokenSlot, 'id'>, work: () => Promise<T>) =>
    withLease(leases, `oauth:${hashToken(slot.id)}`, { ttlMs: LEASE_MS }, work)

  async function renew(target: Renewable, stale: Tokens): Promise<Tokens> {
    const { slot } = target
    const isRenewed = ({ tokens }: SignIn) =>
      !isSameAccessToken(tokens, stale) && !isExpired(tokens, now())
    const before = alive(await slot.read())
    if (isRenewed(before)) return before.tokens

    async function withTheLease(): Promise<Tokens> {
      const current = alive(await slot.read())
      if (isRenewed(current)) return current.tokens
      const failedMeanwhile = current.failure && current.failure.id !== before.failure?.id
      const outcome = failedMeanwhile ? current : await attempt(target, current)
      if (outcome === 'stale') return withTheLease()
      const { tokens, failure } = alive(outcome)
      if (!failure) return tokens
      throw new CodedError('UPSTREAM_ERROR', `The sign-in could not be renewed. ${failure.message}`)
    }
    return exclusive(slot, withTheLease)
  }

  return {
    renew(target, stale) {
      const key = `${target.slot.id} ${stale.expiresAt} ${stale.access}`
      const renewal = running.get(key) ?? renew(target, stale).finally(() => running.delete(key))
      running.set(key, renewal)
      return renewal
    },

    exclusive,

    async settled() {
      await Promise.allSettled(running.values())
    },
  }
}

function alive<T extends SignIn>(signIn: T | undefined): T {
  if (signIn && !signIn.dead) return signIn
  throw new CodedError('NOT_CONNECTED', 'The sign-in has expired or was revoked.')
}
