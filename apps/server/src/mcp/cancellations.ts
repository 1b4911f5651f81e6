import type { RpcId } from './protocol.ts'

export interface Cancellations {
  /** Has `controller` aborted if the client cancels the request. The function given ends that. */
  watch(client: string, id: RpcId, controller: AbortController): () => void
  cancel(client: string, id: unknown): void
}

/**
 * In the 2025 protocol versions a client cancels with a notification, in a request of its own.
 * Clients that share a key and have no session id share their request ids, so an id that two calls
 * hold cancels neither.
 */
export function createCancellations(): Cancellations {
  const running = new Map<string, Set<AbortController>>()
  const keyOf = (client: string, id: unknown) => `${client} ${JSON.stringify(id)}`

  return {
    watch(client, id, controller) {
      const key = keyOf(client, id)
      const holders = running.get(key) ?? new Set()
      running.set(key, holders.add(controller))
      return () => {
        holders.delete(controller)
        if (holders.size === 0) running.delete(key)
      }
    },

    cancel(client, id) {
      const [only, another] = running.get(keyOf(client, id)) ?? []
      if (!another) only?.abort()
    },
  }
}
