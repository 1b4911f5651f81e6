export interface Tokens {
  access: string
  refresh?: string
  /** As the provider wrote it. */
  scope?: string
  /** Who signed in, as the provider names them, if it does. */
  subject?: string
  /** Absent when the provider named no expiry. */
  expiresAt?: number
  refreshAt?: number
}

const REFRESH_AHEAD_MS = 30_000

export function lifetime(now: number, lifeMs: number): Pick<Tokens, 'expiresAt' | 'refreshAt'> {
  // A token with a shorter life would be due on arrival, and every call would refresh it.
  const aheadMs = lifeMs > REFRESH_AHEAD_MS ? REFRESH_AHEAD_MS : lifeMs / 2
  return { expiresAt: now + lifeMs, refreshAt: now + lifeMs - aheadMs }
}

export const isExpired = ({ expiresAt = Infinity }: Tokens, now: number) => now >= expiresAt

export function isDue(tokens: Tokens, now: number): boolean {
  const { refresh, refreshAt = Infinity } = tokens
  return isExpired(tokens, now) || (refresh !== undefined && now >= refreshAt)
}

/** Compares the expiry too, since a refresh may give the same access token a new one. */
export const isSameAccessToken = (a: Tokens, b: Tokens) =>
  a.access === b.access && a.refresh === b.refresh && a.expiresAt === b.expiresAt
