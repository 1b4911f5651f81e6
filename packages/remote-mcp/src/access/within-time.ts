import type { Fetch } from '@workbench/common'

/** Someone is waiting, and an MCP client gives up on a request after 60 s. */
const LIMIT_MS = 10_000

/** A fetch whose requests share one time limit, counted from now. */
export function withinTime(fetch: Fetch): Fetch {
  const signal = AbortSignal.timeout(LIMIT_MS)
  return (url, init) => fetch(url, { ...init, signal })
}
