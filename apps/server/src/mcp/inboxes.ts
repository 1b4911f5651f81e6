import { type Records, randomId } from '@workbench/common'
import { waitFor } from '@workbench/gateway'
import type { ChangeAlerts } from '@workbench/store'

/** An inbox is deleted when it closes. This only clears up after a replica that died. */
const KEPT_MS = 24 * 60 * 60_000

/** Whose an inbox is. A message for any other `key` is refused. */
export interface InboxOwner {
  userId: string
  key: string
}

export interface StoredInbox {
  key: string
  takesOne: boolean
  isFull?: boolean
  messages: unknown[]
}

export interface Inbox {
  id: string
  close(): void
}

/** Carries messages to a request that is waiting, on this replica or any other. */
export interface Inboxes {
  open<T>(owner: InboxOwner, takes: 'one' | 'many', hear: (message: T) => void): Promise<Inbox>
  /** False if the owner has no such inbox open, or it has had its one message. */
  post<T>(owner: InboxOwner, id: string, message: T): Promise<boolean>
}

export function createInboxes(records: Records<StoredInbox>, alerts: ChangeAlerts): Inboxes {
  const here = new Map<string, { key: string; receive(message: unknown): void }>()

  async function takeMessages(id: string): Promise<unknown[] | undefined> {
    if (!(await records.get(id))?.messages.length) return undefined
    let taken: unknown[] | undefined
    await records.update(id, (stored) => {
      taken = stored.messages
      return { ...stored, messages: [] }
    })
    return taken
  }

  return {
    async open<T>({ userId, key }: InboxOwner, takes: 'one' | 'many', hear: (message: T) => void) {
      const id = randomId('ask')
      const takesOne = takes === 'one'
      const closed = new AbortController()
      function close() {
        if (!here.delete(id)) return
        closed.abort()
        // A row that stays expires.
        records.delete(id).catch(() => {})
      }
      function receive(message: unknown) {
        if (closed.signal.aborted) return
        if (takesOne) close()
        hear(message as T)
      }
      async function watch() {
        const wait = { userId, timeoutMs: Infinity, alerts, signals: [closed.signal] }
        while (!closed.signal.aborted) {
          const messages = await waitFor(wait, () => takeMessages(id).catch(() => undefined))
          for (const message of messages ?? []) receive(message)
        }
      }

      here.set(id, { key, receive })
      // If the store cannot take it, as on a full disk, messages to this replica still arrive.
      const options = { userId, expiresAt: Date.now() + KEPT_MS }
      await records.put(id, { key, takesOne, messages: [] }, options).catch(() => {})
      void watch()
      return { id, close }
    },

    async post({ key }, id, message) {
      const local = here.get(id)
      if (local?.key === key) local.receive(message)
      if (local) return local.key === key
      const stored = await records.update(id, (inbox) =>
        inbox.key !== key || inbox.isFull
          ? undefined
          : { ...inbox, isFull: inbox.takesOne, messages: [...inbox.messages, message] },
      )
      return stored !== undefined
    },
  }
}
