import { type Actor, type Clock, createCache, type Emit, type Records } from '@workbench/common'
import type { StoredDefinition } from '@workbench/core'
import type { Effect } from '@workbench/plugin-sdk'
import type { Effects } from '../upstream.ts'
import { createCorrections } from './corrections.ts'
import { originOf } from './server-key.ts'

/** How late another process's change may be seen. This one's own show at once. */
const CACHE_MS = 500

export interface ToolChangesOptions {
  records<T>(kind: string): Records<T>
  emit?: Emit<{ action: 'server.changed'; integration: string; what: string }>
  now?: Clock
}

/** What a server's manager has decided about its tools. A driver puts it in each `Upstream`. */
export interface ServerReview {
  effects: Effects
}

/** What counts of the tools that remote and local MCP servers list. */
export interface ToolChanges {
  /** It is cached, so every call may ask. */
  of(server: StoredDefinition): Promise<ServerReview>
  /** The caller checks who may. With no effect, the server's own annotations count again. */
  correct(actor: Actor, server: StoredDefinition, tool: string, effect?: Effect): Promise<void>
  /** For a driver's `forget`. All is kept if `next` took the server's place at the same origin. */
  forget(server: StoredDefinition, next?: StoredDefinition): Promise<void>
}

export function createToolChanges({ records, emit, now }: ToolChangesOptions): ToolChanges {
  const corrections = createCorrections(records('server-effects'))
  const cache = createCache<ServerReview>({ ttlMs: CACHE_MS, now })
  const load = async (server: StoredDefinition) => ({ effects: await corrections.get(server) })

  return {
    of: (server) => cache.get(server.id, () => load(server)) as Promise<ServerReview>,

    async correct(actor, server, tool, effect) {
      await corrections.set(server, tool, effect)
      cache.delete(server.id)
      const what = `${tool}: ${effect ?? 'default'}`
      await emit?.(actor, { action: 'server.changed', integration: server.name, what })
    },

    async forget(server, next) {
      if (!next || originOf(next) !== originOf(server)) await corrections.forget(server)
    },
  }
}
