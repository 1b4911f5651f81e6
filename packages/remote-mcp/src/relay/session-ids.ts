import { createHmac, timingSafeEqual } from 'node:crypto'
import { CodedError, createCache, type Records, randomToken } from '@workbench/common'
import type { Upstream } from '../upstream.ts'

const KEY_ID = 'session-ids'

/** Ties an upstream's session id to one user and server, with no state but a shared key. */
export function createSessionIds(keys: Records<string>) {
  const cache = createCache<string>({ ttlMs: Infinity })

  async function loadKey() {
    await keys.add(KEY_ID, randomToken())
    return keys.get(KEY_ID)
  }

  async function wrap(userId: string, { name, url }: Upstream, id: string): Promise<string> {
    const key = await cache.get(KEY_ID, loadKey)
    if (!key) throw new Error('The key for session ids was not stored.')
    const mac = createHmac('sha256', key).update(JSON.stringify([userId, name, url, id]))
    return `${mac.digest('base64url')}.${id}`
  }

  return {
    wrap,

    async unwrap(userId: string, upstream: Upstream, wrapped: string): Promise<string> {
      const id = wrapped.slice(wrapped.indexOf('.') + 1)
      const given = Buffer.from(wrapped)
      const expected = Buffer.from(await wrap(userId, upstream, id))
      if (given.length === expected.length && timingSafeEqual(given, expected)) return id
      throw new CodedError(
        'SESSION_NOT_FOUND',
        `You have no such session with ${upstream.name}. Initialize a new one.`,
      )
    },
  }
}
