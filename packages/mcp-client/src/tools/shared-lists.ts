import { promisify } from 'node:util'
import { gunzip, gzip } from 'node:zlib'
import type { Clock, Records } from '@workbench/common'
import type { ToolList } from '@workbench/core'
import { restoreSearchIndex } from '@workbench/registry'
import { LRUCache } from 'lru-cache'
import type { Effects } from '../changes/review.ts'
import type { Content, PreparedList } from './jobs/prepare-list.ts'
import { runJob } from './jobs/run-job.ts'
import type { FetchedList } from './list.ts'
import { RemoteTool } from './remote-tool.ts'

const DAY_MS = 24 * 3_600_000
export const STORED_MS = 30 * DAY_MS
/** Over all lists. One that is dropped is read from the store again. */
const MAX_HELD_BYTES = 256 * 2 ** 20
const TOOL_OVERHEAD_BYTES = 400

/** A list's lines, gzipped and in base64. */
export interface StoredList {
  gzipped: string
}

/** One list of one server's tools, for everyone to whom the server gave exactly that list. */
export interface SharedList {
  /** The tools, with an admin's corrections to their effects. */
  with(effects: Effects): ToolList<RemoteTool>
  find(name: string, effects: Effects): RemoteTool | undefined
}

/** Whose work it is, and the server's name, which is part of each tool's name. */
interface Asker {
  userId: string
  name: string
}

/** Tool lists by their digest, so that equal ones are kept once, in memory and in the store. */
export interface SharedLists {
  inMemory(server: string, digest: string): SharedList | undefined
  /** A list's lines. Nothing if it is not stored. */
  read(digest: string): Promise<Uint8Array | undefined>
  hold(asker: Asker, digest: string, lines: Uint8Array): Promise<SharedList>
  store(userId: string, fetched: FetchedList): Promise<void>
  unstore(digest: string): Promise<void>
}

interface Held extends SharedList {
  digest: string
  content: Content
}

export function createSharedLists(records: Records<StoredList>, now: Clock): SharedLists {
  const held = new LRUCache<string, Held>({ maxSize: MAX_HELD_BYTES })
  const preparing = new Map<string, Promise<Held>>()
  const storedAt = new LRUCache<string, number>({ max: 10_000 })
  const keyOf = (server: string, digest: string) => `${server}/${digest}`

  async function prepare({ userId, name: server }: Asker, digest: string, lines: Uint8Array) {
    const job = await import('./jobs/prepare-list.ts')
    const prepared = await runJob(job, { server, lines }, { userId, length: lines.length })
    // The same server may have been added under another name.
    const content = held.find((other) => other.digest === digest)?.content ?? prepared.content
    const list = { digest, content, ...sharedList(server, { ...prepared, content }) }
    held.set(keyOf(server, digest), list, { size: sizeOf(prepared) })
    return list
  }

  return {
    inMemory: (server, digest) => held.get(keyOf(server, digest)),

    async read(digest) {
      const stored = await records.get(digest)
      return stored && promisify(gunzip)(Buffer.from(stored.gzipped, 'base64'))
    },

    // Of many who need a list at the same time, one prepares it.
    async hold(asker, digest, lines) {
      const key = keyOf(asker.name, digest)
      const known = held.get(key) ?? preparing.get(key)
      if (known) return known
      const started = prepare(asker, digest, lines).finally(() => preparing.delete(key))
      preparing.set(key, started)
      return started
    },

    // The record goes with the user who wrote it last, so a list that one person alone had does
    // not outlast them. For others who have it, it is written again within a day.
    async store(userId, { digest, lines }) {
      if (now() < (storedAt.get(digest) ?? -Infinity) + DAY_MS) return
      storedAt.set(digest, now())
      try {
        const gzipped = (await promisify(gzip)(Buffer.concat(lines))).toString('base64')
        await records.put(digest, { gzipped }, { userId, expiresAt: now() + STORED_MS })
      } catch (error) {
        storedAt.delete(digest)
        throw error
      }
    },

    async unstore(digest) {
      for (const [key, list] of [...held.entries()]) if (list.digest === digest) held.delete(key)
      storedAt.delete(digest)
      await records.delete(digest)
    },
  }
}

function sharedList(server: string, { content, names, corpus }: PreparedList): SharedList {
  const source = { integration: { name: server }, schemas: content.schemas }
  const tools = content.tools.map((tool, at) => new RemoteTool(names[at] ?? '', tool, source))
  const positions = new Map(names.map((name, at) => [name, at]))

  function listOf(shown: RemoteTool[]): ToolList<RemoteTool> {
    const index = restoreSearchIndex(shown, corpus)
    return { tools: index.docs, index: () => index }
  }
  const asDeclared = listOf(tools)
  const corrected = new WeakMap<Effects, ToolList<RemoteTool>>()

  function correct(tool: RemoteTool, effects: Effects): RemoteTool {
    const effect = effects.get(tool.name)
    return effect ? tool.withEffect(effect) : tool
  }

  return {
    with(effects) {
      if (effects.size === 0) return asDeclared
      const list = corrected.get(effects) ?? listOf(tools.map((tool) => correct(tool, effects)))
      corrected.set(effects, list)
      return list
    },

    find(name, effects) {
      const tool = tools[positions.get(name) ?? -1]
      return tool && correct(tool, effects)
    },
  }
}

/** Roughly, the bytes that a list takes in memory. */
function sizeOf({ content, corpus }: PreparedList): number {
  const { words, terms, ids } = corpus
  const index = words.text.length + terms.text.length + 12 * (terms.bounds.length + ids.length)
  return content.tools.reduce(
    (sum, tool) => sum + TOOL_OVERHEAD_BYTES + tool.remoteName.length + tool.description.length,
    index + content.schemas.length,
  )
}
