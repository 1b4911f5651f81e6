import { setTimeout as delay } from 'node:timers/promises'
import { type Clock, codeOf, messageOf, monotonicNow, type Records } from '@workbench/common'
import type { McpGreeting, McpOffer, Problem } from '@workbench/core'
import { LRUCache } from 'lru-cache'
import { forListing, listKeyOf, sessionKeyOf } from './sessions/keys.ts'
import type { FetchedOffer } from './sessions/list-offer.ts'
import type { Sessions } from './sessions/sessions.ts'
import { FRESH_MS, RETRY_MS } from './tools/listings.ts'
import { STORED_MS } from './tools/shared-lists.ts'
import type { Upstream } from './upstream.ts'

/** How long a client waits for a list that is new or has changed. A slow server is waited for once. */
const WAIT_MS = 3000
const LISTS = ['prompts', 'resources', 'resourceTemplates'] as const
const MAX_HELD_LENGTH = 64 * 2 ** 20

export interface StoredOffer extends FetchedOffer {
  revision: string
}

/** Each server's greeting, prompts and resources, as last seen. */
export interface KnownOffers {
  offer(upstream: Upstream): Promise<McpOffer>
  /** It waits for the server only if that has never answered. */
  greeting(upstream: Upstream): Promise<McpGreeting>
  /** Asks the server in this session, which is a new one. */
  opened(upstream: Upstream): void
  changed(upstream: Upstream): void
  closed(upstream: Upstream): void
}

interface Entry {
  key: string
  revision: string
  /** It belongs to one agent's session, and is not stored. */
  isOwn?: boolean
  /** For a sleeping server, which another replica may run meanwhile: when to read the store again. */
  ttl?: number
  restored?: Promise<unknown>
  known?: FetchedOffer
  failure?: unknown
  refreshing?: Promise<void>
  refreshAt: number
  /** Readers wait for the next answer, since the known one is missing or out of date. */
  isAwaited?: boolean
  waiting?: Promise<unknown>
}

interface Options {
  records: Records<StoredOffer>
  now?: Clock
}

export function createOffers(sessions: Pick<Sessions, 'listOffer'>, options: Options): KnownOffers {
  const { records, now = Date.now } = options
  const steadyNow = options.now ?? monotonicNow
  const entries = new LRUCache<string, Entry>({ maxSize: MAX_HELD_LENGTH })
  const keep = (entry: Entry, size = 200) => entries.set(entry.key, entry, { size, ttl: entry.ttl })

  function sharedEntryOf(upstream: Upstream): Entry {
    const key = listKeyOf(upstream)
    const known = entries.get(key)
    if (known?.revision === upstream.revision) return known
    const ttl = upstream.sleeps ? FRESH_MS : undefined
    const entry: Entry = { key, revision: upstream.revision, refreshAt: 0, ttl }
    entry.restored = records.get(key).then(
      (stored) => {
        if (stored?.revision !== entry.revision) return
        entry.known ??= stored
        if (upstream.sleeps) entry.refreshAt = Infinity
      },
      // The server is then asked.
      () => {},
    )
    keep(entry)
    return entry
  }

  async function fetch(entry: Entry, upstream: Upstream) {
    try {
      const [known] = await Promise.all([sessions.listOffer(upstream), entry.restored])
      // What was seen earlier stands in for a list that the server has now refused.
      for (const list of known.refusal === undefined ? [] : LISTS) {
        if (known[list].length === 0) known[list] = entry.known?.[list] ?? []
      }
      const text = JSON.stringify(known)
      const isNew = text !== JSON.stringify(entry.known)
      const freshMs = known.refusal === undefined ? FRESH_MS : RETRY_MS
      const refreshAt = upstream.sleeps ? Infinity : steadyNow() + freshMs
      Object.assign(entry, { known, failure: undefined, refreshAt })
      if (entries.peek(entry.key) !== entry) return
      entries.delete(entry.key)
      keep(entry, text.length)
      if (!isNew || entry.isOwn) return
      const stored = { ...known, revision: entry.revision }
      await records.put(entry.key, stored, {
        userId: upstream.userId,
        expiresAt: now() + STORED_MS,
      })
    } catch (failure) {
      Object.assign(entry, { failure, refreshAt: steadyNow() + RETRY_MS })
    }
  }

  function refresh(entry: Entry, upstream: Upstream): Promise<void> {
    entry.refreshing ??= fetch(entry, upstream).finally(() => {
      entry.refreshing = undefined
    })
    return entry.refreshing
  }

  /** A change replaces the entry, so that an answer which is already on its way is not taken for it. */
  function outdate(key: string, { revision, known }: Entry, isOwn: boolean) {
    keep({ key, revision, known, isOwn, refreshAt: 0, isAwaited: true })
  }

  return {
    async offer(upstream) {
      const entry = entries.get(sessionKeyOf(upstream)) ?? sharedEntryOf(upstream)
      await entry.restored
      if (steadyNow() >= entry.refreshAt) {
        const refreshed = refresh(entry, entry.isOwn ? upstream : forListing(upstream))
        if (entry.isAwaited || !entry.known) {
          entry.waiting ??= Promise.race([refreshed, delay(WAIT_MS, undefined, { ref: false })])
        }
      }
      await entry.waiting
      const { prompts = [], resources = [], resourceTemplates = [] } = entry.known ?? {}
      return { prompts, resources, resourceTemplates, incomplete: problemOf(entry, upstream.name) }
    },

    async greeting(upstream) {
      const entry = sharedEntryOf(upstream)
      await entry.restored
      if (!entry.known) await refresh(entry, upstream)
      else if (steadyNow() >= entry.refreshAt) void refresh(entry, forListing(upstream))
      if (entry.known) return entry.known.greeting
      throw entry.failure
    },

    opened: (upstream) => void refresh(sharedEntryOf(upstream), upstream),

    changed(upstream) {
      const shared = sharedEntryOf(upstream)
      if (upstream.agentId) outdate(sessionKeyOf(upstream), shared, true)
      else if (!upstream.sleeps) outdate(shared.key, shared, false)
    },

    closed: (upstream) => void entries.delete(sessionKeyOf(upstream)),
  }
}

function problemOf({ known, failure }: Entry, server: string): Problem | undefined {
  const what = `The prompts and resources of ${server}`
  if (failure) {
    const message = `${what} could not be listed. ${messageOf(failure).slice(0, 300)}`
    return { code: codeOf(failure) ?? 'UPSTREAM_ERROR', message }
  }
  if (!known) return { code: 'TOOLS_LOADING', message: `${what} have not arrived yet. Try again.` }
  if (known.refusal !== undefined) {
    return { code: 'UPSTREAM_ERROR', message: `${what} could not all be listed. ${known.refusal}` }
  }
  if (!known.isCut) return undefined
  const message = `${what} are more than workbench keeps (1,000 or 256 kB of each). For the rest, connect the agent to /mcp/${server}.`
  return { code: 'TOO_MANY_TOOLS', message }
}
