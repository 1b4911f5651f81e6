const DEFAULT_WAIT_SEC = 60
/** A number above this is a time in epoch seconds; no wait lasts 31 years. */
const EPOCH_THRESHOLD = 1e9

/** How long a rate-limited response asks its caller to wait. */
export function retryAfterSec(headers: Headers): number {
  // The provider's own clock, so that a wrong one here does not skew the wait.
  const now = Date.parse(headers.get('date') ?? '') || Date.now()
  const wait = secondsUntil(headers.get('retry-after') ?? quotaReset(headers) ?? '', now)
  return Number.isFinite(wait) ? Math.max(1, Math.ceil(wait)) : DEFAULT_WAIT_SEC
}

function quotaReset(headers: Headers): string | null {
  const header = (name: string) => headers.get(`x-${name}`) ?? headers.get(name)
  // With quota left, another limit was hit, and the reset time says nothing about it.
  return Number(header('ratelimit-remaining')) > 0 ? null : header('ratelimit-reset')
}

function secondsUntil(value: string, now: number): number {
  if (!/^\d+(\.\d+)?$/.test(value)) return (Date.parse(value) - now) / 1000
  const seconds = Number(value)
  return seconds > EPOCH_THRESHOLD ? seconds - now / 1000 : seconds
}
