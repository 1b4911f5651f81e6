import { isRecord } from '@workbench/common'

/**
 * In the 2025 protocol versions a client cancels with a notification, in a request of its own. With
 * no session, clients that share a key share its ids, so an id that two calls hold cancels neither.
 */
export function createCancellations() {
  const running = new Map<string, Set<AbortController>>()
  const keyOf = (agentId: string, requestId: unknown) => `${agentId} ${JSON.stringify(requestId)}`

  /** Runs `answer`, and aborts `controller` if the client cancels `message` meanwhile. */
  return async <T>(
    agentId: string,
    message: unknown,
    controller: AbortController,
    answer: () => Promise<T>,
  ): Promise<T> => {
    if (!isRecord(message)) return answer()
    if (message.method === 'notifications/cancelled' && isRecord(message.params)) {
      const [only, another] = running.get(keyOf(agentId, message.params.requestId)) ?? []
      if (!another) only?.abort()
    }
    if (message.method !== 'tools/call') return answer()

    const key = keyOf(agentId, message.id)
    const holders = running.get(key) ?? new Set()
    running.set(key, holders.add(controller))
    try {
      return await answer()
    } finally {
      holders.delete(controller)
      if (holders.size === 0) running.delete(key)
    }
  }
}
