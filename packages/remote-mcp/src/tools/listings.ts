import { setTimeout as delay } from 'node:timers/promises'
import { type Clock, type Logger, messageOf, monotonicNow, type Records } from '@workbench/common'
import { createSearchIndex, type SearchIndex } from '@workbench/registry'
import { LRUCache } from 'lru-cache'
import { type Clients, loadSdk } from '../client/clients.ts'
import type { Effects, Upstream } from '../upstream.ts'
import { type ListedTool, listTools } from './list.ts'
import { type RemoteTool, remoteTool } from './remote-tool.ts'

const FRESH_MS = 5 * 60_000
const RETRY_MS = 30_000
const STORED_MS = 30 * 24 * 3_600_000
/** Counted in characters of JSON, over all users. What is dropped is read from the store again. */
const MAX_HELD = 32 * 2 ** 20
const ENTRY_OVERHEAD = 1000

export interface StoredListing {
  revision: string
  tools: ListedTool[]
}

export interface Listing {
  tools: Map<string, RemoteTool>
  index(): SearchIndex<RemoteTool>
}

export interface ListingOptions {
  records: Records<StoredListing>
  /** How long a search waits for a server that has never been listed, once. */
  firstWaitMs?: number
  log: Logger
  now?: Clock
}

/** One user's view of one server. */
interface Entry {
  key: string
  userId: string
  revision: string
  effects: Effects
  listing?: Listing
  restored?: Promise<void>
  refreshing?: Promise<Listing>
  refreshAt: number
  firstWait?: Promise<unknown>
}

/** Each user's list of each server's tools: held in memory, stored, and refreshed when read. */
export function createListings(clients: Clients, options: ListingOptions) {
  const { records, log, firstWaitMs = 400, now = Date.now } = options
  const steadyNow = options.now ?? monotonicNow
  const entries = new LRUCache<string, Entry>({ maxSize: MAX_HELD })

  async function entryOf(userId: string, { name, revision, effects }: Upstream): Promise<Entry> {
    const key = `${userId}/${name}`
    let entry = entries.get(key)
    if (entry?.revision !== revision) {
      entry = { key, userId, revision, effects, refreshAt: 0 }
      entries.set(key, entry, { size: ENTRY_OVERHEAD })
    }
    entry.effects = effects
    entry.restored ??= restore(entry, name)
    await entry.restored
    return entry
  }

  async function restore(entry: Entry, server: string) {
    const stored = await records.get(entry.key).catch(warn(server, 'were not read from the store'))
    if (stored?.revision === entry.revision) hold(entry, server, stored.tools)
  }

  function hold(entry: Entry, server: string, listed: ListedTool[]): Listing {
    const tools = listed.map((tool) => remoteTool(server, tool, () => entry.effects))
    let index: SearchIndex<RemoteTool> | undefined
    entry.listing = {
      tools: new Map(tools.map((tool) => [tool.name, tool])),
      index() {
        index ??= createSearchIndex(tools)
        return index
      },
    }
    if (entries.peek(entry.key) === entry) {
      // The cache takes a new size only with a new entry.
      entries.delete(entry.key)
      entries.set(entry.key, entry, { size: ENTRY_OVERHEAD + JSON.stringify(listed).length })
    }
    return entry.listing
  }

  const warn = (server: string, what: string) => (error: unknown) =>
    void log.warn({ server, reason: messageOf(error) }, `A remote server's tools ${what}`)

  async function fetchListing(entry: Entry, upstream: Upstream) {
    const { key, userId, revision } = entry
    const server = upstream.name
    try {
      const { tools, complete } = await clients.use(userId, upstream, listTools)
      if (!complete) log.warn({ server, kept: tools.length }, 'A server lists too many tools')
      const listing = hold(entry, server, tools)
      entry.refreshAt = steadyNow() + FRESH_MS
      // A later sign-in's listing may already be stored.
      if (entries.peek(key) !== entry) return listing
      await records
        .put(key, { revision, tools }, { userId, expiresAt: now() + STORED_MS })
        .catch(warn(server, 'were not stored'))
      return listing
    } catch (error) {
      entry.refreshAt = steadyNow() + RETRY_MS
      log.debug({ server, reason: messageOf(error) }, "A remote server's tools were not listed")
      throw error
    } finally {
      entry.refreshing = undefined
    }
  }

  function refresh(entry: Entry, upstream: Upstream): Promise<Listing> {
    entry.refreshing ??= fetchListing(entry, upstream)
    return entry.refreshing
  }

  /** Never rejects: the old listing stays, and the server's status has the cause. */
  async function refreshIfDue(entry: Entry, upstream: Upstream) {
    if (steadyNow() >= entry.refreshAt) await refresh(entry, upstream).catch(() => {})
  }

  return {
    /** The listing as last seen. Only a server's first attempt is waited for, and briefly. */
    async known(userId: string, upstream: Upstream): Promise<Listing | undefined> {
      const entry = await entryOf(userId, upstream)
      const attempt = entry.refreshing ?? refreshIfDue(entry, upstream)
      if (entry.listing) return entry.listing
      entry.firstWait ??= Promise.race([
        attempt.catch(() => {}),
        loadSdk().then(() => delay(firstWaitMs, undefined, { ref: false })),
      ])
      await entry.firstWait
      return entry.listing
    },

    /** A tool by its name in the catalogue. For one that is not known, the server is asked. */
    async find(userId: string, upstream: Upstream, name: string): Promise<RemoteTool | undefined> {
      const entry = await entryOf(userId, upstream)
      const known = entry.listing?.tools.get(name)
      if (!known) return (await refresh(entry, upstream)).tools.get(name)
      if (!entry.refreshing) void refreshIfDue(entry, upstream)
      return known
    },

    /** A tool as last seen. It never waits for the server. */
    async peek(userId: string, upstream: Upstream, name: string): Promise<RemoteTool | undefined> {
      const entry = await entryOf(userId, upstream)
      if (!entry.refreshing) void refreshIfDue(entry, upstream)
      return entry.listing?.tools.get(name)
    },

    async warm(userId: string, upstream: Upstream): Promise<void> {
      await refresh(await entryOf(userId, upstream), upstream).catch(() => {})
    },
  }
}
