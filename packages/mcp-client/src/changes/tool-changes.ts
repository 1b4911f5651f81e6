import { createHash } from 'node:crypto'
import { type Actor, type Clock, createCache, type Emit, type Records } from '@workbench/common'
import type { StoredDefinition } from '@workbench/core'
import type { Effect } from '@workbench/plugin-sdk'
import { LRUCache } from 'lru-cache'
import { type AccountRef, createBaselines, type Work } from './baselines.ts'
import { createCorrections } from './corrections.ts'
import { listDigestOf } from './reply-digest.ts'
import type { ServerReview } from './review.ts'
import { originOf } from './server-key.ts'
import {
  createWaitingChanges,
  summaryOf,
  type WaitingChanges,
  type WaitingOptions,
} from './waiting.ts'

/** How late another process's change may be seen. This one's own show at once. */
const CACHE_MS = 500

export interface ToolsChange {
  action: `server.${'changed' | 'tools-changed' | 'tools-accepted' | 'tools-shared'}`
  integration: string
  what: string
}

export interface ToolChangesOptions extends WaitingOptions {
  records<T>(kind: string): Records<T>
  emit?: Emit<ToolsChange>
  now?: Clock
}

/** What counts of the tools that remote and local MCP servers list. */
export interface ToolChanges extends WaitingChanges {
  /** It is cached, so every call may ask. */
  of(server: StoredDefinition): Promise<ServerReview>
  /** The caller checks who may. With no effect, the server's own annotations count again. */
  correct(actor: Actor, server: StoredDefinition, tool: string, effect?: Effect): Promise<void>
  /** For a driver's `forget`. All is kept if `next` took the server's place at the same origin. */
  forget(server: StoredDefinition, next?: StoredDefinition): Promise<void>
}

export function createToolChanges(options: ToolChangesOptions): ToolChanges {
  const { records, emit, now } = options
  const corrections = createCorrections(records('server-effects'))
  const baselines = createBaselines(records)
  const waiting = createWaitingChanges(baselines, options)
  const cache = createCache<ServerReview>({ ttlMs: CACHE_MS, now })
  /** Each agent's last list from each server, if nothing in it was held. */
  const lastPassed = new LRUCache<string, string>({ max: 10_000 })

  async function review<Input, Result>(
    server: StoredDefinition,
    account: AccountRef,
    work: Work<Input, Result>,
  ) {
    let isStored = true
    const onUnstored = () => {
      isStored = false
    }
    const outcome = await baselines.change(server, account, { ...work, onUnstored })
    const { result, noticed, outdatesLists } = outcome
    if (outdatesLists) cache.delete(server.id)
    if (noticed.length > 0) {
      // The names of a person's tools may be private, so the entry is theirs.
      const agent = { id: 'server', name: 'Server' }
      await emit?.(
        { id: account.userId, admin: false, agent, door: 'server' },
        { action: 'server.tools-changed', integration: server.name, what: summaryOf(noticed) },
      )
    }
    return { held: result, isStored }
  }

  const of = (server: StoredDefinition) =>
    cache.get(server.id, () => load(server)) as Promise<ServerReview>

  async function load(server: StoredDefinition): Promise<ServerReview> {
    const [effects, version] = await Promise.all([
      corrections.get(server),
      baselines.versionOf(server),
    ])
    return {
      effects,
      version,
      async list(account, lines, view) {
        const job = await import('./jobs/review-list.ts')
        const input = { server: server.name, lines, view }
        const key = JSON.stringify([
          server.name,
          view,
          createHash('sha256').update(lines).digest('hex'),
        ])
        return review(server, account, { job, input, key, length: lines.length })
      },
      async reply({ agentId, userId, account = '' }, reply) {
        const digest = listDigestOf(reply.bytes)
        if (!digest) return undefined
        const key = `${server.id} ${userId}/${account} ${agentId}`
        // A stream may have been open since an earlier version.
        const mark = `${(await of(server)).version} ${reply.isEventStream} ${digest}`
        if (lastPassed.get(key) === mark) return undefined
        lastPassed.delete(key)
        const job = await import('./jobs/review-reply.ts')
        const input = { ...reply, server: server.name, view: `relay ${agentId}` }
        const work = { job, input, length: reply.bytes.length }
        const { held, isStored } = await review(server, { userId, account }, work)
        if (!held && isStored) lastPassed.set(key, mark)
        return held
      },
    }
  }

  return {
    ...waiting,
    of,

    accept: (actor, server, acceptance) =>
      waiting.accept(actor, server, acceptance).finally(() => cache.delete(server.id)),

    async correct(actor, server, tool, effect) {
      await corrections.set(server, tool, effect)
      cache.delete(server.id)
      const what = `${tool}: ${effect ?? 'default'}`
      await emit?.(actor, { action: 'server.changed', integration: server.name, what })
    },

    async forget(server, next) {
      if (next && originOf(next) === originOf(server)) return
      await corrections.forget(server)
      await baselines.forget(server)
    },
  }
}
