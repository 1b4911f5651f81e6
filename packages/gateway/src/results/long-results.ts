import { setImmediate as nextTurn } from 'node:timers/promises'
import {
  type Clock,
  CodedError,
  codeOf,
  createKeyedQueue,
  type Logger,
  messageOf,
  randomId,
} from '@workbench/common'
import { PART_FIELDS_BYTES, type Part, partAt, REPLY_BYTES, startOf } from './parts.ts'
import { memoryResultStore, type ResultStore, type StoredResult } from './store.ts'

const MIB = 2 ** 20
const KEEP_MS = 15 * 60_000
/** A short result counts for this much, which bounds the number of rows too. */
const LEAST_BYTES = 64 * 1024
/** Begins the id of a result that is in this process's memory, since the store could not take it. */
const IN_MEMORY = 'mem'

/** How many bytes of long results may be kept. */
export interface Quota {
  user: number
  everyone: number
  /** What each user may still keep past `everyone`, so that a few cannot shut the others out. */
  guaranteed: number
}

const STORE_QUOTA: Quota = { user: 256 * MIB, everyone: 2048 * MIB, guaranteed: 16 * MIB }
const MEMORY_QUOTA: Quota = { user: 64 * MIB, everyone: 96 * MIB, guaranteed: MIB }

/** Keeps the long texts of one reply. It deletes none of its own, or of a reply that overlaps it. */
export interface Keeper {
  /** Gives the id to read the text by, or nothing if there is no room. It never rejects. */
  keep(text: string): Promise<string | undefined>
  /** Ends the reply. It gives warnings of the texts that were deleted, left out or not stored. */
  end(): string[]
}

/** Keeps a long result out of a model's context until it asks for more. */
export interface LongResults {
  keeper(userId: string): Keeper
  read(userId: string, id: string, offset: number): Promise<Part>
}

interface Options {
  store: ResultStore
  log: Logger
  quota?: Quota
  now?: Clock
}

export function createLongResults(options: Options): LongResults {
  const { store, log, quota = STORE_QUOTA, now = Date.now } = options
  const memory = memoryResultStore()
  // One result at a time for each user, so that no two are promised the same room.
  const turns = createKeyedQueue()
  /** The replies that have kept a text and are not yet sent, with the earliest expiry of their texts. */
  const unsent = new Set<{ userId: string; expiresFrom: number }>()

  function keeper(userId: string): Keeper {
    const reply = { userId, expiresFrom: now() + KEEP_MS }
    let sparedFrom = reply.expiresFrom
    for (const other of unsent) {
      if (other.userId === userId) sparedFrom = Math.min(sparedFrom, other.expiresFrom)
    }
    let deleted = 0
    let leftOut = 0
    let limit = quota.user
    let storeFailure: string | undefined

    /** Makes room by deleting the user's oldest results, but none if that would not be enough. */
    async function put(into: ResultStore, allowed: Quota, result: StoredResult) {
      unsent.add(reply)
      const usage = await into.usage(userId, sparedFrom)
      const leftByOthers = allowed.everyone - (usage.everyone - usage.user)
      limit = Math.max(allowed.guaranteed, Math.min(allowed.user, leftByOthers))
      let excess = usage.user + result.bytes - limit
      if (excess > usage.older) return void leftOut++
      while (excess > 0) {
        const oldest = await into.deleteOldest(userId)
        if (!oldest) break
        excess -= oldest.bytes
        if (oldest.expiresAt > now()) deleted++
      }
      await into.put(result)
      return result.id
    }

    async function keep(text: string) {
      // A batch's results would otherwise follow one another without letting other requests in.
      await nextTurn()
      const bytes = Math.max(Buffer.byteLength(text), LEAST_BYTES)
      const result = { userId, text, bytes, expiresAt: now() + KEEP_MS }
      try {
        // A store that has failed once may take seconds to fail again, so this reply asks no more.
        if (!storeFailure) return await put(store, quota, { ...result, id: randomId('res') })
      } catch (error) {
        log.warn({ userId, reason: messageOf(error) }, 'A long result could not be stored')
        storeFailure = codeOf(error) ?? 'an error that is in the log'
      }
      setTimeout(() => memory.deleteExpired(now()), KEEP_MS + 1000).unref()
      return put(memory, MEMORY_QUOTA, { ...result, id: randomId(IN_MEMORY) })
    }

    function end() {
      unsent.delete(reply)
      const room = `The user has room for ${Math.floor(limit / MIB)} MiB of long results`
      return [
        storeFailure &&
          `The calls ran, but the database could not take their long results (${storeFailure}). These are held in memory, so read them soon.`,
        deleted > 0 &&
          `${room}, so the oldest ${deleted} from earlier replies can no longer be read.`,
        leftOut > 0 &&
          `${room}, so only the start of those marked "truncated" is kept. Their calls ran, so do not repeat a change. Repeat a read by itself, or with select.`,
      ].filter((it) => typeof it === 'string')
    }

    return { keep: (text) => turns.run(userId, () => keep(text)), end }
  }

  async function read(userId: string, id: string, offset: number) {
    const isInMemory = id.startsWith(IN_MEMORY)
    const range = { start: offset, end: offset + REPLY_BYTES }
    const found = await (isInMemory ? memory : store).read(userId, id, range, now())
    if (!found) throw notFound(isInMemory)
    const { text, totalLength } = found
    if (offset > totalLength) {
      throw new CodedError('INVALID_ARGS', `offset is past the result's end, ${totalLength}.`)
    }
    return partAt(id, startOf(text, REPLY_BYTES - PART_FIELDS_BYTES), offset, totalLength)
  }

  return { keeper, read }
}

function notFound(isInMemory: boolean) {
  const why = isInMemory
    ? 'It was held in the memory of one server process. Where there are several, asking again may reach that one.'
    : 'Results last 15 minutes, and the oldest go sooner when the user has no room for a new one.'
  return new CodedError(
    'RESULT_NOT_FOUND',
    `No such result is kept. ${why} If the tool only reads, run it again.`,
  )
}
