import { type Clock, codeOf, unlessAborted } from '@workbench/common'
import type { Renewable } from './attempt.ts'
import type { Refresher } from './refresher.ts'
import { isDue, isExpired, type Tokens } from './tokens.ts'

/** How long a caller whose token still works waits for a slow refresh. */
const REFRESH_WAIT_MS = 2000

/** A `signal` ends its caller's wait. The refresh goes on, and is stored. */
export interface TokenSource {
  /** Refreshed first when it is about to run out. */
  token(signal?: AbortSignal): Promise<string>
  /** The token to use after a server refused `access`. Nothing when there is no refresh token. */
  replace(access: string, signal?: AbortSignal): Promise<string | undefined>
  /** Every access and refresh token that it has held. */
  secrets(): string[]
}

export interface TokenSourceOptions extends Renewable {
  refresher: Refresher
  /** As last read from the slot. They may be out of date. */
  tokens: Tokens
  now?: Clock
}

export function createTokenSource(options: TokenSourceOptions): TokenSource {
  const { refresher, now = Date.now } = options
  let current = options.tokens
  const seen = [current]

  async function renew(): Promise<string> {
    current = await refresher.renew(options, current)
    seen.push(current)
    return current.access
  }

  async function renewOrKeep(): Promise<string> {
    const works = () => !isExpired(current, now())
    const renewal = renew().catch((error) => {
      if (codeOf(error) === 'UPSTREAM_ERROR' && works()) return current.access
      throw error
    })
    const patience = AbortSignal.timeout(REFRESH_WAIT_MS)
    return unlessAborted(patience, renewal).catch((error) =>
      error === patience.reason && works() ? current.access : renewal,
    )
  }

  return {
    token: async (signal) =>
      isDue(current, now()) ? unlessAborted(signal, renewOrKeep()) : current.access,
    async replace(access, signal) {
      if (current.access !== access) return current.access
      return current.refresh ? unlessAborted(signal, renew()) : undefined
    },
    secrets: () => seen.flatMap(({ access, refresh }) => (refresh ? [access, refresh] : [access])),
  }
}
