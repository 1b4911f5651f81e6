import { setTimeout as sleep } from 'node:timers/promises'
import type { Fetch } from '@workbench/common'
import { type EgressFetch, methodOf } from './request.ts'
import { discard } from './response.ts'

const LONGEST_WAIT_MS = 10_000

/** Repeats a GET or HEAD once, after a 429 or 503 that asks for a wait of 10 s or less. */
export function retryWhenAsked(fetch: Fetch): EgressFetch {
  return async (url, init) => {
    const response = await fetch(url, init)
    if (response.status !== 429 && response.status !== 503) return response
    const method = methodOf(init)
    if (method !== 'GET' && method !== 'HEAD') return response
    const waitMs = requestedWaitMs(response.headers.get('retry-after') ?? '')
    if (waitMs === undefined || waitMs > LONGEST_WAIT_MS) return response

    discard(response)
    const signal = init?.signal ?? undefined
    // `sleep` fails only on an abort, and would wrap the caller's reason in an error of its own.
    await sleep(waitMs, undefined, { signal }).catch(() => signal?.throwIfAborted())
    return fetch(url, init)
  }
}

/** Seconds or an HTTP date: https://www.rfc-editor.org/rfc/rfc9110#field.retry-after */
function requestedWaitMs(header: string): number | undefined {
  if (/^\d+(\.\d+)?$/.test(header)) return Number(header) * 1000
  // `Date.parse` alone finds a date in nearly anything, even "-1".
  const time = header.endsWith('GMT') ? Date.parse(header) : Number.NaN
  return Number.isNaN(time) ? undefined : Math.max(0, time - Date.now())
}
