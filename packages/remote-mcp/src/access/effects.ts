import { CodedError, type Records } from '@workbench/common'
import type { Effect } from '@workbench/plugin-sdk'
import { type RemoteServer, userIdOf } from '../servers/store.ts'
import type { Effects } from '../upstream.ts'

const MAX_CORRECTIONS = 2000

interface StoredEffects {
  origin: string
  byTool: [tool: string, effect: Effect][]
}

/**
 * The effects that a server's manager has corrected. A new key in the URL gives the server a new
 * id but the same tools, so they are kept by its name, and hold while its origin stays the same.
 */
export function createEffects(records: Records<StoredEffects>) {
  const keyOf = (server: RemoteServer) => `${userIdOf(server) ?? ''}/${server.name}`
  const originOf = ({ url }: RemoteServer) => new URL(url).origin
  const current = (stored: StoredEffects | undefined, server: RemoteServer) =>
    new Map(stored?.origin === originOf(server) ? stored.byTool : [])

  return {
    get: async (server: RemoteServer): Promise<Effects> =>
      current(await records.get(keyOf(server)), server),

    /** With no effect, the server's own annotations count again. */
    async set(server: RemoteServer, tool: string, effect?: Effect): Promise<void> {
      const origin = originOf(server)
      await records.add(keyOf(server), { origin, byTool: [] }, { userId: userIdOf(server) })
      await records.update(keyOf(server), (stored) => {
        const effects = current(stored, server)
        if (effect) effects.set(tool, effect)
        else effects.delete(tool)
        if (effects.size <= MAX_CORRECTIONS) return { origin, byTool: [...effects] }
        const message = `At most ${MAX_CORRECTIONS} tools of a server can be corrected.`
        throw new CodedError('INVALID_SERVER', message)
      })
    },

    delete: (server: RemoteServer) => records.delete(keyOf(server)),
  }
}
