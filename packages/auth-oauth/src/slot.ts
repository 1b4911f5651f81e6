import { randomId } from '@workbench/common'
import type { Tokens } from './tokens.ts'

export interface SignIn {
  tokens: Tokens
  /** The tokens no longer work and cannot be refreshed, so the person must sign in again. */
  dead?: boolean
  /** The last refresh, if it failed. Those who waited for it share its outcome. */
  failure?: { id: string; message: string }
  /** The id of a refresh that may have been sent, and whose outcome is not stored yet. */
  begun?: string
  /** The last refresh left the refresh token as it was, so sending it twice does no harm. */
  reusable?: boolean
}

export type StoredSignIn = SignIn & { revision: string }

/** Where one sign-in is kept. */
export interface TokenSlot {
  /** The same in every process. It names the lease. */
  id: string
  /** Must not read from a cache. Gives `undefined` once the person has signed out. */
  read(): Promise<StoredSignIn | undefined>
  /** Stores `next` if `revision` is still current, and says whether it did. */
  swap(revision: string, next: SignIn): Promise<boolean>
}

/** A slot in memory. `set(tokens)` is a new sign-in, and `set()` is a sign-out. */
export function memoryTokenSlot(first?: Tokens): TokenSlot & { set(tokens?: Tokens): void } {
  const stamp = (signIn: SignIn) => ({ ...structuredClone(signIn), revision: randomId('rev') })
  let stored = first && stamp({ tokens: first })
  return {
    id: randomId('slot'),
    read: async () => structuredClone(stored),
    async swap(revision, next) {
      if (stored?.revision !== revision) return false
      stored = stamp(next)
      return true
    },
    set(tokens) {
      stored = tokens && stamp({ tokens })
    },
  }
}
