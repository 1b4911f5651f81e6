import { isIP } from 'node:net'
import { CodedError } from '@workbench/common'
import type { Resolve } from '@workbench/egress'

const MAX_RUNNING = 8
const MAX_WAITING = 32
const TIMEOUT_MS = 2000

/** Limits one browser's lookups. Parallel lookups of one name share an answer, which is not cached. */
export function boundResolve(resolve: Resolve): Resolve {
  const awaited = new Map<string, Promise<string[]>>()
  const waiting = new Set<() => void>()
  let running = 0

  function startNext(): void {
    const [start] = waiting
    if (!start || running >= MAX_RUNNING) return
    waiting.delete(start)
    start()
  }

  // A lookup cannot be cancelled, so one that timed out keeps its place until it really ends.
  async function run(host: string): Promise<string[]> {
    running++
    try {
      return await resolve(host)
    } finally {
      running--
      startNext()
    }
  }

  function enqueue(host: string): Promise<string[]> {
    return new Promise((answer, fail) => {
      const timeout = setTimeout(() => {
        waiting.delete(start)
        fail(new CodedError('LOOKUP_TIMEOUT', `Looking up ${host} took over ${TIMEOUT_MS} ms.`))
      }, TIMEOUT_MS)
      function start(): void {
        run(host)
          .then(answer, fail)
          .finally(() => clearTimeout(timeout))
      }
      waiting.add(start)
      startNext()
    })
  }

  return async (host) => {
    if (isIP(host)) return [host]
    // RFC 6761. Some resolvers would send these names to the network.
    if (/(^|\.)localhost\.?$/.test(host)) return ['127.0.0.1', '::1']

    const shared = awaited.get(host)
    if (shared) return shared
    if (waiting.size >= MAX_WAITING) {
      throw new CodedError('TOO_MANY_LOOKUPS', `${MAX_WAITING} lookups are already waiting.`)
    }
    const lookup = enqueue(host).finally(() => awaited.delete(host))
    awaited.set(host, lookup)
    return lookup
  }
}
