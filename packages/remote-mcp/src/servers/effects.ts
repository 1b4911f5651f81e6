import { type Clock, CodedError, createCache, type Records } from '@workbench/common'
import type { Effects } from '@workbench/mcp-client'
import type { Effect } from '@workbench/plugin-sdk'
import { CACHE_MS, ownerIdOf, type StoredServer } from './server.ts'

const MAX_CORRECTIONS = 2000

interface StoredEffects {
  origin: string
  byTool: [tool: string, effect: Effect][]
}

/** The effects that a server's manager has corrected. They hold for everyone who uses it. */
export interface Corrections {
  get(server: StoredServer): Promise<Effects>
  /** With no effect, the server's own annotations count again. The caller checks who may. */
  set(server: StoredServer, tool: string, effect?: Effect): Promise<void>
  /** For a server that is gone. They are kept if `next` took its place at the same origin. */
  forget(server: StoredServer, next?: StoredServer): Promise<void>
}

const NONE: Effects = new Map()

/**
 * A new key in the URL gives the server a new id but the same tools, so corrections are kept by its
 * name, and hold while its origin stays the same.
 */
export function createCorrections(records: Records<StoredEffects>, now?: Clock): Corrections {
  const cache = createCache<Effects>({ ttlMs: CACHE_MS, now })
  const keyOf = (server: StoredServer) => `${ownerIdOf(server) ?? ''}/${server.name}`
  const originOf = ({ spec }: StoredServer) => new URL(spec.url).origin
  const current = (stored: StoredEffects | undefined, server: StoredServer) =>
    stored?.origin === originOf(server) ? new Map(stored.byTool) : NONE
  const load = async (server: StoredServer) => current(await records.get(keyOf(server)), server)

  return {
    get: async (server) => (await cache.get(server.id, () => load(server))) ?? NONE,

    async set(server, tool, effect) {
      const origin = originOf(server)
      await records.add(keyOf(server), { origin, byTool: [] }, { userId: ownerIdOf(server) })
      await records.update(keyOf(server), (stored) => {
        const effects = new Map(current(stored, server))
        if (effect) effects.set(tool, effect)
        else effects.delete(tool)
        if (effects.size <= MAX_CORRECTIONS) return { origin, byTool: [...effects] }
        const message = `At most ${MAX_CORRECTIONS} tools of a server can be corrected.`
        throw new CodedError('INVALID_SERVER', message)
      })
      cache.delete(server.id)
    },

    async forget(server, next) {
      if (!next || originOf(next) !== originOf(server)) await records.delete(keyOf(server))
    },
  }
}
