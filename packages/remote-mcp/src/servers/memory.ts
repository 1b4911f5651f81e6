import { byName, type RemoteServer, type ServerStore } from './store.ts'

export function memoryServerStore(): ServerStore {
  const servers = new Map<string, RemoteServer>()

  return {
    async insert(server) {
      const taken = [...servers.values()].some(
        ({ name, userId }) => name === server.name && userId === server.userId,
      )
      if (!taken) servers.set(server.id, structuredClone(server))
      return !taken
    },

    async list(userId) {
      const visible = [...servers.values()].filter((it) => !it.userId || it.userId === userId)
      return structuredClone(visible).sort(byName)
    },

    async replace({ id, revision, name, userId }, after) {
      if (servers.get(id)?.revision !== revision) return false
      servers.delete(id)
      servers.set(after.id, structuredClone({ ...after, name, userId }))
      return true
    },

    delete: async (id) => servers.delete(id),
  }
}
