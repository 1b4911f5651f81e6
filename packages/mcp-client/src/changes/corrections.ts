import { CodedError, type Records } from '@workbench/common'
import type { StoredDefinition } from '@workbench/core'
import type { Effect } from '@workbench/plugin-sdk'
import type { Effects } from './review.ts'
import { keyOf, originOf, ownerIdOf } from './server-key.ts'

const MAX_CORRECTIONS = 2000

interface StoredEffects {
  origin: string
  byTool: [tool: string, effect: Effect][]
}

/** The effects that a server's manager has corrected. They hold for everyone who uses it. */
export interface Corrections {
  get(server: StoredDefinition): Promise<Effects>
  /** With no effect, the server's own annotations count again. */
  set(server: StoredDefinition, tool: string, effect?: Effect): Promise<void>
  forget(server: StoredDefinition): Promise<void>
}

const NONE: Effects = new Map()

export function createCorrections(records: Records<StoredEffects>): Corrections {
  const current = (stored: StoredEffects | undefined, server: StoredDefinition) =>
    stored?.origin === originOf(server) ? new Map(stored.byTool) : NONE

  return {
    get: async (server) => current(await records.get(keyOf(server)), server),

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
    },

    forget: async (server) => void (await records.delete(keyOf(server))),
  }
}
