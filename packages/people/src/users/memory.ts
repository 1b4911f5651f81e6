import type { User, UserStore } from './store.ts'

/** It stands alone: deleting a user here leaves other memory stores as they are. */
export function memoryUserStore(): UserStore {
  const users = new Map<string, User>()
  const withEmail = (email: string) => [...users.values()].find((user) => user.email === email)

  return {
    async insert(user) {
      if (withEmail(user.email)) return false
      users.set(user.id, { ...user })
      return true
    },

    get: async (id) => structuredClone(users.get(id)),

    getByEmail: async (email) => structuredClone(withEmail(email)),

    list: async () =>
      structuredClone([...users.values()]).sort((a, b) => a.createdAt - b.createdAt),

    isEmpty: async () => users.size === 0,

    async update(id, change) {
      const user = users.get(id)
      if (!user) return false
      const { admin = user.admin, suspended = user.suspended } = change
      users.set(id, { ...user, admin, suspended })
      return true
    },

    delete: async (id) => users.delete(id),
  }
}
