import { randomUUID } from 'node:crypto'
import type { Records } from '@workbench/common'
import type { Kysely } from 'kysely'
import type { Tables } from '../schema.ts'
import { keyIdIn } from '../sealing/sealer.ts'

const KIND = 'key-in-use'
export const KEY_USE_TTL_MS = 30_000

/**
 * Shows which key this process seals with, until the returned function is called. The notice is a
 * record, so its own seal names the key, and no process that lacks the key can start meanwhile.
 */
export async function announceKey(store: { records<T>(kind: string): Records<T> }) {
  const notices = store.records<true>(KIND)
  const id = randomUUID()
  const renew = () => notices.put(id, true, { expiresAt: Date.now() + KEY_USE_TTL_MS })

  await renew()
  const timer = setInterval(() => {
    // While the database is away, nothing can be re-sealed either.
    renew().catch(() => {})
  }, KEY_USE_TTL_MS / 6).unref()

  return async function withdraw(): Promise<void> {
    clearInterval(timer)
    // A notice that stays behind expires.
    await notices.delete(id).catch(() => {})
  }
}

/** A key's id for each process that has announced one. */
export async function keysInUse(db: Kysely<Tables>): Promise<string[]> {
  const notices = await db
    .selectFrom('records')
    .select('value')
    .where('kind', '=', KIND)
    .where('expires_at', '>', Date.now())
    .execute()
  return notices.map(({ value }) => keyIdIn(value))
}
