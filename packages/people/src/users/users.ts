import { type Clock, CodedError, randomId } from '@workbench/common'
import { z } from 'zod'
import type { User, UserChange, UserStore } from './store.ts'

// The browser's rule for an email field, which admits `owner@localhost`.
const Email = z.email({ pattern: z.regexes.html5Email }).max(254)

export function parseEmail(text: string): string {
  const email = text.trim()
  // Checked before it is lowered, which would turn the Kelvin sign into someone else's "k".
  if (Email.safeParse(email).success) return email.toLowerCase()
  throw new CodedError('INVALID_EMAIL', `${JSON.stringify(text)} is not an email address.`)
}

export type Users = ReturnType<typeof createUsers>

export function createUsers({ store, now = Date.now }: { store: UserStore; now?: Clock }) {
  const newUser = (email: string, admin: boolean): User => ({
    id: randomId('usr'),
    email: parseEmail(email),
    admin,
    suspended: false,
    createdAt: now(),
  })

  return {
    get: (id: string) => store.get(id),
    list: () => store.list(),
    findByEmail: (email: string) => store.getByEmail(parseEmail(email)),

    async add(email: string, { admin = false } = {}): Promise<User> {
      const user = newUser(email, admin)
      if (await store.insert(user)) return user
      throw new CodedError('USER_EXISTS', `${user.email} is already a user.`)
    },

    /** Gives a new database its first admin. Processes that race make only one. */
    async ensureOwner(email: string): Promise<void> {
      if (await store.isEmpty()) await store.insert(newUser(email, true))
    },

    async byEmail(email: string): Promise<User> {
      const user = await store.getByEmail(parseEmail(email))
      if (user) return user
      throw new CodedError(
        'USER_NOT_FOUND',
        `No user has the email ${email}. Add one with \`workbench user add\`.`,
      )
    },

    async byId(id: string): Promise<User> {
      const user = await store.get(id)
      if (user) return user
      throw new CodedError('USER_NOT_FOUND', 'There is no such user. They may have been removed.')
    },

    /** Writes the flags alone. `Accounts.change` also ends sessions and links for good. */
    update: (id: string, change: UserChange) => store.update(id, change),
    remove: (id: string) => store.delete(id),
  }
}
