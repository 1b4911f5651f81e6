import { setTimeout as delay } from 'node:timers/promises'
import { type Clock, type Logger, messageOf, monotonicNow, type Records } from '@workbench/common'
import type { Problem, ToolList } from '@workbench/core'
import { LRUCache } from 'lru-cache'
import { forListing, listKeyOf, sessionKeyOf } from '../sessions/keys.ts'
import { loadSdk } from '../sessions/session.ts'
import type { Sessions } from '../sessions/sessions.ts'
import type { Upstream } from '../upstream.ts'
import { notListed, stillLoading, tooManyTools } from './incomplete.ts'
import type { FetchedList } from './list.ts'
import type { RemoteTool } from './remote-tool.ts'
import { createReviewedLists, isOutdated, type Listed } from './reviewed.ts'
import { createSharedLists, type SharedList, STORED_MS, type StoredList } from './shared-lists.ts'
import { createSlots } from './slots.ts'

export const FRESH_MS = 5 * 60_000
export const RETRY_MS = 30_000
/** How long a search waits for a list that has arrived or is stored, and is being indexed. */
const PREPARING_WAIT_MS = 5000
/** How long a search waits for a list that its server has said has changed. */
const CHANGE_WAIT_MS = 2000
const MAX_ENTRIES = 100_000

/** Which list a server last gave to one account. */
export interface StoredListing {
  revision: string
  digest: string
  isCut: boolean
  storedAt: number
}

export interface ListingOptions {
  records: { listings: Records<StoredListing>; lists: Records<StoredList> }
  /** How long a search waits for a server that has never been listed, once. */
  firstWaitMs?: number
  log: Logger
  now?: Clock
}

/** What each server lists to each account. Reading a list that is due starts to refresh it. */
export interface Listings {
  /** The tools as last seen. Only a server's first attempt is waited for, and briefly. */
  known(upstream: Upstream): Promise<ToolList<RemoteTool>>
  /** A tool by its name in the catalogue. For one that is not known, the server is asked. */
  find(upstream: Upstream, name: string): Promise<RemoteTool | undefined>
  /** A tool as last seen. It never waits for the server. */
  peek(upstream: Upstream, name: string): Promise<RemoteTool | undefined>
  /** Asks the server now, and never rejects. */
  warm(upstream: Upstream): Promise<void>
  /** Asks the server in this session, which is a new one. */
  opened(upstream: Upstream): void
  /** From now on, and until it closes, an agent's session has a list of its own. */
  changed(upstream: Upstream): void
  closed(upstream: Upstream): void
}

interface Entry {
  key: string
  revision: string
  /** It belongs to one agent's session, and is not stored. */
  isOwn?: boolean
  /** Set from a server's word that the list has changed, until the next attempt to list it ends. */
  outdated?: { waiting?: Promise<unknown> }
  /** Resolves once `stored` and `listed` have been read from the store. */
  restored?: Promise<void>
  /** It may be of an earlier revision. */
  stored?: StoredListing
  listed?: Listed
  /** Set while the latest attempt is one that failed. */
  failure?: { error: unknown }
  refreshing?: Promise<SharedList>
  refreshAt: number
  /** The latest write to the store. Each waits for the one before. */
  storing?: Promise<void>
  isPreparing?: boolean
  firstWait?: Promise<unknown>
}

const wait = (ms: number) => delay(ms, undefined, { ref: false })

export function createListings(sessions: Sessions, options: ListingOptions): Listings {
  const { records, log, firstWaitMs = 400, now = Date.now } = options
  const steadyNow = options.now ?? monotonicNow
  const entries = new LRUCache<string, Entry>({ maxSize: MAX_ENTRIES, sizeCalculation: () => 1 })
  const own = new Map<string, Entry>()
  const lists = createSharedLists(records.lists, now)
  const reviewed = createReviewedLists(lists)
  // Fifty people's first searches may ask for 1,500 lists. Only a few are asked for at a time, so
  // that their answers do not fill the event loop, and fewer still are read if they are long.
  const takeListing = createSlots({ count: 8, perPerson: 6, maxMs: 1000 })
  const takeLongList = createSlots({ count: 3, perPerson: 1, maxMs: 3000 })

  const warn = (server: string, what: string) => (error: unknown) =>
    void log.warn({ server, reason: messageOf(error) }, `A server's tools ${what}`)

  function sharedEntryOf(upstream: Upstream): Entry {
    const { revision } = upstream
    const key = listKeyOf(upstream)
    let entry = entries.get(key)
    if (entry?.revision !== revision) {
      entry = { key, revision, refreshAt: 0 }
      // A sleeping server is not asked again, but another replica may have run it and stored its list.
      entries.set(key, entry, { ttl: upstream.sleeps ? FRESH_MS : undefined })
    }
    return entry
  }

  const entryOf = (upstream: Upstream) =>
    (own.size > 0 && own.get(sessionKeyOf(upstream))) || sharedEntryOf(upstream)

  /** The entry is replaced, so that an answer which is already on its way is not taken for the new list. */
  function changed(upstream: Upstream) {
    const shared = sharedEntryOf(upstream)
    const { revision, listed } = entryOf(upstream)
    const outdated = { revision, listed, refreshAt: 0, outdated: {} }
    if (upstream.agentId) {
      const key = sessionKeyOf(upstream)
      own.set(key, { ...outdated, key, isOwn: true, restored: Promise.resolve() })
      // The change may hold for every session.
      if (!upstream.sleeps) shared.refreshAt = 0
    } else if (!upstream.sleeps) entries.set(shared.key, { ...outdated, key: shared.key })
  }

  const hasSession = (upstream: Upstream) =>
    sessions.isOpen(upstream) || upstream.hasSessionElsewhere?.()

  const inMemory = ({ listed }: Entry, upstream: Upstream) =>
    listed && reviewed.inMemory(upstream, listed)

  async function readListing(entry: Entry, { name, sleeps }: Upstream) {
    entry.stored = await records.listings.get(entry.key).catch(warn(name, 'were not read'))
    if (entry.stored?.revision !== entry.revision) return
    entry.listed ??= { digest: entry.stored.digest, isCut: entry.stored.isCut }
    if (sleeps) entry.refreshAt = Infinity
  }

  function restored(entry: Entry, upstream: Upstream): Promise<void> {
    entry.restored ??= readListing(entry, upstream)
    return entry.restored
  }

  /** A change that was accepted may be one that another process saw, and this one has yet to. */
  async function catchUp(entry: Entry, upstream: Upstream, listed: Listed) {
    if (!upstream.sleeps) entry.refreshAt = 0
    // A list that is not stored yet is the newest.
    if (entry.isOwn || listed.lines) return
    const stored = await records.listings.get(entry.key)
    const isOther = stored?.revision === entry.revision && stored.digest !== listed.digest
    if (isOther && entry.listed === listed) {
      Object.assign(entry, { stored, listed: { digest: stored.digest, isCut: stored.isCut } })
    }
  }

  /** The list that the server last gave, from memory or from the store. */
  async function lastList(entry: Entry, upstream: Upstream): Promise<SharedList | undefined> {
    await restored(entry, upstream)
    if (entry.listed && isOutdated(upstream, entry.listed)) {
      await catchUp(entry, upstream, entry.listed)
    }
    const { listed } = entry
    if (!listed) return undefined
    const list = await reviewed
      .restore(upstream, listed)
      .catch(warn(upstream.name, 'were not read'))
    if (list) return list
    if (entry.listed === listed) Object.assign(entry, { listed: undefined, refreshAt: 0 })
    return inMemory(entry, upstream)
  }

  async function store(entry: Entry, { userId }: Upstream, fetched: FetchedList) {
    // A later sign-in's listing may already be stored.
    if (entries.peek(entry.key) !== entry) return
    await lists.store(userId, fetched)
    if (entry.listed?.digest === fetched.digest) entry.listed.lines = undefined
    const { revision, stored: old } = entry
    const { digest, isCut } = fetched
    const isSame = old?.digest === digest && old.revision === revision && old.isCut === isCut
    if (isSame && now() < old.storedAt + STORED_MS / 30) return
    const stored = { revision, digest, isCut, storedAt: now() }
    await records.listings.put(entry.key, stored, { userId, expiresAt: now() + STORED_MS })
    entry.stored = stored
    // A server whose list is new each time must not fill the store. Someone who has the old list
    // and is unknown to this process loses only a cached copy.
    if (old && !entries.find((other) => other.listed?.digest === old.digest)) {
      await lists.unstore(old.digest)
    }
  }

  async function fetchList(entry: Entry, upstream: Upstream): Promise<SharedList> {
    const { userId, name: server } = upstream
    let freeListing = () => {}
    let freeTurn = () => {}
    async function waitForTurn() {
      freeTurn()
      freeTurn = await takeLongList(userId)
    }
    try {
      await Promise.all([restored(entry, upstream), loadSdk()])
      // A process that runs now may have stopped by the time a slot is free.
      if (!upstream.sleeps || !sessions.isOpen(upstream)) freeListing = await takeListing(userId)
      const fetched = await sessions.listTools(upstream, { userId, waitForTurn })
      upstream.listed?.()
      entry.isPreparing = true
      // The key without the identity, which changes with a key in the server's URL.
      const view = entry.key.slice(upstream.identity.length)
      const { list, listed } = await reviewed.take(upstream, fetched, { view, last: entry.listed })
      entry.listed = listed
      entry.failure = undefined
      entry.refreshAt = upstream.sleeps ? Infinity : steadyNow() + FRESH_MS
      entry.storing = Promise.resolve(entry.storing)
        .then(() => store(entry, upstream, fetched))
        .catch(warn(server, 'were not stored'))
      return list
    } catch (error) {
      entry.failure = { error }
      entry.refreshAt = steadyNow() + RETRY_MS
      log.debug({ server, reason: messageOf(error) }, "A server's tools were not listed")
      throw error
    } finally {
      freeListing()
      freeTurn()
      entry.isPreparing = false
      entry.outdated = undefined
      entry.refreshing = undefined
    }
  }

  /** `inOwnSession` spares a process that would be started only to list. */
  function refresh(entry: Entry, upstream: Upstream, inOwnSession = entry.isOwn) {
    entry.refreshing ??= fetchList(entry, inOwnSession ? upstream : forListing(upstream))
    return entry.refreshing
  }

  /** After a failure the old list stays, and `known` tells the cause. */
  function refreshIfDue(entry: Entry, upstream: Upstream): void {
    if (!entry.refreshing && steadyNow() >= entry.refreshAt) {
      refresh(entry, upstream).catch(() => {})
    }
  }

  async function waitForFirst(entry: Entry) {
    const attempt = entry.refreshing?.catch(() => {})
    await Promise.race([attempt, loadSdk().then(() => wait(firstWaitMs))])
    if (entry.isPreparing) await Promise.race([attempt, wait(PREPARING_WAIT_MS)])
  }

  /** Waits for a list that is not in memory. */
  async function awaitList(entry: Entry, upstream: Upstream) {
    await Promise.race([lastList(entry, upstream), wait(PREPARING_WAIT_MS)])
    refreshIfDue(entry, upstream)
    if (!entry.listed) {
      entry.firstWait ??= waitForFirst(entry)
      await entry.firstWait
    }
    return inMemory(entry, upstream)
  }

  /** A slow server is waited for once. */
  function awaitChange(entry: Entry, upstream: Upstream, outdated: NonNullable<Entry['outdated']>) {
    outdated.waiting ??= Promise.race([
      refresh(entry, upstream).catch(() => {}),
      wait(CHANGE_WAIT_MS),
    ])
    return outdated.waiting
  }

  /** Until a server has listed its tools for a client's capabilities, those for none will do. */
  async function plainList(upstream: Upstream) {
    if (listKeyOf(upstream) === upstream.identity) return undefined
    const plain = Object.assign({}, upstream, { offers: undefined })
    return lastList(sharedEntryOf(plain), plain)
  }

  function problemOf(
    { failure, listed }: Entry,
    server: string,
    kept?: number,
  ): Problem | undefined {
    if (failure) return notListed(server, failure.error, kept !== undefined)
    if (kept === undefined) return stillLoading(server)
    return listed?.isCut ? tooManyTools(server, kept) : undefined
  }

  return {
    async known(upstream) {
      const entry = entryOf(upstream)
      if (entry.outdated) await awaitChange(entry, upstream, entry.outdated)
      const list =
        inMemory(entry, upstream) ??
        (await awaitList(entry, upstream)) ??
        (await plainList(upstream))
      refreshIfDue(entry, upstream)
      const shown = list?.with(upstream.effects)
      const incomplete = problemOf(entry, upstream.name, shown?.tools.length)
      return shown && !incomplete ? shown : { tools: [], ...shown, incomplete }
    },

    async find(upstream, name) {
      const entry = entryOf(upstream)
      // The tool's effect may have changed, so the call waits for the new list.
      const list = entry.outdated
        ? await refresh(entry, upstream)
        : (inMemory(entry, upstream) ?? (await lastList(entry, upstream)))
      const known = list?.find(name, upstream.effects)
      if (known) {
        refreshIfDue(entry, upstream)
        return known
      }
      // The agent's own calls may have added the tool, and not every server announces that.
      if (list && upstream.agentId && (await hasSession(upstream))) changed(upstream)
      const asked = entryOf(upstream)
      const fresh = await refresh(asked, upstream, asked.isOwn || upstream.sleeps)
      return fresh.find(name, upstream.effects)
    },

    async peek(upstream, name) {
      const entry = entryOf(upstream)
      const list = inMemory(entry, upstream) ?? (await lastList(entry, upstream))
      refreshIfDue(entry, upstream)
      return list?.find(name, upstream.effects)
    },

    async warm(upstream) {
      const entry = entryOf(upstream)
      await refresh(entry, upstream).catch(() => {})
      await entry.storing
    },

    changed,
    opened: (upstream) => void refresh(sharedEntryOf(upstream), upstream, true).catch(() => {}),
    closed: (upstream) => void own.delete(sessionKeyOf(upstream)),
  }
}
