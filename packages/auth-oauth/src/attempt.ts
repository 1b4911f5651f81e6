import { setTimeout as sleep } from 'node:timers/promises'
import { codeOf, messageOf, randomId } from '@workbench/common'
import type { SignIn, StoredSignIn, TokenSlot } from './slot.ts'
import { isSameAccessToken, type Tokens } from './tokens.ts'

/** How long to retry the store. This process may hold the only copy of a rotated token. */
const OUTAGE_MS = 5 * 60_000
const FIRST_WAIT_MS = 100
const LONGEST_WAIT_MS = 1000

export interface Renewable {
  slot: TokenSlot
  /** Usually `refreshTokens`. It throws `TOKEN_DEAD` to end the sign-in. */
  refresh(old: Tokens): Promise<Tokens>
  /** Called with tokens that arrived after a sign-out. They are not stored, so revoke them here. */
  onOrphaned?(tokens: Tokens): Promise<void>
}

/**
 * Refreshes, and gives what the slot holds afterwards. The caller has the slot's lease.
 * `stale` means that the slot has changed since `current` was read, and nothing was sent.
 */
export async function attempt(
  target: Renewable,
  current: StoredSignIn,
): Promise<SignIn | undefined | 'stale'> {
  const { slot } = target
  const { revision, tokens, reusable, begun } = current
  if (begun && !reusable) {
    // An earlier refresh was interrupted and may have spent the token. A provider that sees a spent
    // token again may treat it as stolen, so end the sign-in without sending it.
    const ended = { tokens, begun, dead: true }
    return (await slot.swap(revision, ended)) ? ended : 'stale'
  }

  const id = randomId('try')
  if (!(await begin(slot, revision, { tokens, reusable, begun: id }))) return 'stale'
  const next = await outcomeOf(target, current, id)
  const isIssued = next.tokens !== tokens
  const held = await retryStore(async () => {
    // Store `next` unless the person has signed in again or out meanwhile. If another process only
    // marked the old tokens dead, the new ones still replace them.
    let held = await slot.read()
    while (held && isSameAccessToken(held.tokens, tokens)) {
      // A failure that is stored late must not erase the `begun` of a later attempt.
      if (!isIssued && held.begun !== id) return next
      if (await slot.swap(held.revision, next)) return next
      held = await slot.read()
    }
    return held
  })
  if (!held && isIssued) await target.onOrphaned?.(next.tokens)
  return held
}

async function begin(slot: TokenSlot, revision: string, marked: SignIn): Promise<boolean> {
  try {
    return await slot.swap(revision, marked)
  } catch (error) {
    // The write may have succeeded despite the error, and a leftover `begun` would end the sign-in.
    const held = await retryStore(() => slot.read())
    if (held?.begun === marked.begun) return true
    throw error
  }
}

async function outcomeOf({ refresh }: Renewable, old: SignIn, id: string): Promise<SignIn> {
  const { tokens, reusable } = old
  try {
    const issued = await refresh(tokens)
    return { tokens: issued, reusable: issued.refresh === tokens.refresh }
  } catch (error) {
    if (codeOf(error) === 'TOKEN_DEAD') return { tokens, dead: true }
    return { tokens, reusable, failure: { id, message: messageOf(error) } }
  }
}

async function retryStore<T>(work: () => Promise<T>): Promise<T> {
  const deadline = performance.now() + OUTAGE_MS
  for (let waitMs = FIRST_WAIT_MS; ; waitMs = Math.min(waitMs * 2, LONGEST_WAIT_MS)) {
    try {
      return await work()
    } catch (error) {
      if (performance.now() > deadline) throw error
      await sleep(waitMs)
    }
  }
}
