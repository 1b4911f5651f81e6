import { createHmac, timingSafeEqual } from 'node:crypto'
import { CodedError, createCache, type Records, randomToken } from '@workbench/common'
import { DEFAULT_ACCOUNT } from '@workbench/core'
import type { Server } from '../servers/server.ts'

const KEY_ID = 'session-ids'

/** Whom a session belongs to. */
export interface SessionOwner {
  userId: string
  server: Pick<Server, 'id' | 'name'>
  /** A session that is opened before the first sign-in goes on under the label `default`. */
  account?: string
}

/** Ties a server's session id to one user and account, with no state but a shared key. */
export interface SessionIds {
  wrap(owner: SessionOwner, id: string): Promise<string>
  /** Rejects with SESSION_NOT_FOUND. */
  unwrap(owner: SessionOwner, wrapped: string): Promise<string>
}

export function createSessionIds(keys: Records<string>): SessionIds {
  const cache = createCache<string>({ ttlMs: Infinity })

  async function loadKey() {
    await keys.add(KEY_ID, randomToken())
    return keys.get(KEY_ID)
  }

  async function wrap({ userId, server, account = DEFAULT_ACCOUNT }: SessionOwner, id: string) {
    const key = await cache.get(KEY_ID, loadKey)
    if (!key) throw new Error('The key for session ids was not stored.')
    const mac = createHmac('sha256', key).update(JSON.stringify([userId, server.id, account, id]))
    return `${mac.digest('base64url')}.${id}`
  }

  return {
    wrap,

    async unwrap(owner, wrapped) {
      const id = wrapped.slice(wrapped.indexOf('.') + 1)
      const given = Buffer.from(wrapped)
      const expected = Buffer.from(await wrap(owner, id))
      if (given.length === expected.length && timingSafeEqual(given, expected)) return id
      throw new CodedError(
        'SESSION_NOT_FOUND',
        `You have no such session with ${owner.server.name}. Initialize a new one.`,
      )
    },
  }
}
