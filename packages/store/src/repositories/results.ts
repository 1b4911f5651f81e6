import { setImmediate as nextTurn } from 'node:timers/promises'
import { type Kysely, sql } from 'kysely'
import { type Context, explainMissingUser } from '../context.ts'
import type { Engine } from '../engines/engine.ts'
import type { ResultChunksTable, ResultsTable, Tables } from '../schema.ts'
import type { Sealer } from '../sealing/sealer.ts'

export interface StoredResult {
  id: string
  userId: string
  /** A store that persists it seals it. */
  text: string
  /** What it counts for against a quota. */
  bytes: number
  expiresAt: number
}

/** Positions in a text, as `String.slice` takes them. */
export interface Range {
  start: number
  end: number
}

/** The bytes that stored results count for. An expired result counts until it has been deleted. */
export interface ResultUsage {
  everyone: number
  user: number
  /** Of the user's, those that expire before the time that was asked about. */
  older: number
}

export interface ResultStore {
  /** Stores a result under a new id. */
  put(result: StoredResult): Promise<void>
  /** Costs the same however long the result is. Nothing for another user, or from `expiresAt` on. */
  read(
    userId: string,
    id: string,
    range: Range,
    now: number,
  ): Promise<{ text: string; totalLength: number } | undefined>
  usage(userId: string, expiringBefore: number): Promise<ResultUsage>
  /** Deletes the user's result that expires first, and tells what it was. */
  deleteOldest(userId: string): Promise<Pick<StoredResult, 'bytes' | 'expiresAt'> | undefined>
}

type Key = Pick<ResultsTable, 'user_id' | 'id'>

/** In UTF-16 code units. Stored results depend on it, so a change needs a migration. */
const CHUNK_LENGTH = 2 ** 16
/** SQLite works on the event loop, so one statement writes or deletes only this much text. */
const STEP_LENGTH = 8 * CHUNK_LENGTH
const REUSE_AFTER_BYTES = 32 * 2 ** 20

/** The sealed chunks of a text, a statement's worth at a time. */
export function* sealedChunks(sealer: Sealer, key: Key, text: string) {
  let chunks: ResultChunksTable[] = []
  for (let start = 0; start < text.length; start += CHUNK_LENGTH) {
    const [row, end] = [{ ...key, start }, start + CHUNK_LENGTH]
    chunks.push({ ...row, text: sealer.seal('result_chunks.text', row, text.slice(start, end)) })
    if (end % STEP_LENGTH !== 0 && end < text.length) continue
    yield chunks
    chunks = []
  }
}

/** Deletes from the end, in steps. If it is interrupted, the row in `results` is left for a sweep. */
async function deleteResult(db: Kysely<Tables>, { length, ...key }: Key & { length: number }) {
  for (let from = length - STEP_LENGTH; from > 0; from -= STEP_LENGTH) {
    await db
      .deleteFrom('result_chunks')
      .where(({ and }) => and(key))
      .where('start', '>=', from)
      .execute()
    await nextTurn()
  }
  await db
    .deleteFrom('results')
    .where(({ and }) => and(key))
    .execute()
  await nextTurn()
}

/** Deletes the expired results without holding up other calls, and counts them. */
export async function sweepResults({ db, now }: Context): Promise<number> {
  const expired = await db
    .selectFrom('results')
    .select(['user_id', 'id', 'length'])
    .where('expires_at', '<=', now())
    .execute()
  for (const result of expired) await deleteResult(db, result)
  return expired.length
}

export function resultRepository(
  { db, sealer }: Context,
  { reuseSpace }: Pick<Engine, 'reuseSpace'>,
): ResultStore {
  let deletedBytes = 0

  return {
    async put({ userId, id, text, bytes, expiresAt }) {
      const key = { user_id: userId, id }
      const { length } = text
      const steps = sealedChunks(sealer, key, text)
      // Most results take one step, and so one commit.
      await db
        .transaction()
        .execute(async (trx) => {
          const result = { ...key, length, bytes, expires_at: expiresAt }
          await trx.insertInto('results').values(result).execute()
          const first = steps.next().value
          if (first) await trx.insertInto('result_chunks').values(first).execute()
        })
        .catch(explainMissingUser)
      try {
        for (const chunks of steps) {
          await nextTurn()
          await db.insertInto('result_chunks').values(chunks).execute()
        }
      } catch (error) {
        // A full disk needs the room back at once. If this fails too, a sweep will do it.
        await deleteResult(db, { ...key, length }).catch(() => {})
        throw error
      }
      // Several short results in a row would otherwise be written in one turn of the event loop.
      await nextTurn()
    },

    async read(userId, id, { start, end }, now) {
      const key = { user_id: userId, id }
      const result = await db
        .selectFrom('results')
        .select('length')
        .where(({ and }) => and(key))
        .where('expires_at', '>', now)
        .executeTakeFirst()
      if (!result) return undefined
      const totalLength = result.length
      const last = Math.min(end, totalLength)
      if (start >= last) return { text: '', totalLength }

      const first = start - (start % CHUNK_LENGTH)
      const chunks = await db
        .selectFrom('result_chunks')
        .select(['start', 'text'])
        .where(({ and }) => and(key))
        .where('start', '>=', first)
        .where('start', '<', last)
        .orderBy('start')
        .execute()
      const text = chunks
        .map(({ start, text }) => sealer.open('result_chunks.text', { ...key, start }, text))
        .join('')
      // Chunks are missing while the result is being deleted.
      if (first + text.length < last) return undefined
      return { text: text.slice(start - first, last - first), totalLength }
    },

    async usage(userId, expiringBefore) {
      const sumOf = (bytes: unknown) => sql<number>`coalesce(sum(${bytes}), 0)`
      const bytes = sql.ref('bytes')
      return db
        .selectFrom('results')
        .select((eb) => [
          eb
            .selectFrom('results')
            .select(sumOf(bytes).as('all'))
            .$asScalar()
            .$notNull()
            .as('everyone'),
          sumOf(bytes).as('user'),
          sumOf(sql`case when expires_at < ${expiringBefore} then bytes end`).as('older'),
        ])
        .where('user_id', '=', userId)
        .executeTakeFirstOrThrow()
    },

    async deleteOldest(userId) {
      const oldest = await db
        .selectFrom('results')
        .select(['id', 'length', 'bytes', 'expires_at'])
        .where('user_id', '=', userId)
        .orderBy('expires_at')
        .limit(1)
        .executeTakeFirst()
      if (!oldest) return undefined
      await deleteResult(db, { user_id: userId, id: oldest.id, length: oldest.length })
      deletedBytes += oldest.bytes
      if (deletedBytes >= REUSE_AFTER_BYTES) {
        deletedBytes = 0
        await reuseSpace?.()
      }
      return { bytes: oldest.bytes, expiresAt: oldest.expires_at }
    },
  }
}
