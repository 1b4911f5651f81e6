import { type Actor, type Clock, CodedError, type Emit, randomId } from '@workbench/common'
import type { User, UserChange, UserStore } from '@workbench/store'
import { z } from 'zod'

// The browser's rule for an email field, which admits `owner@localhost`.
const Email = z.email({ pattern: z.regexes.html5Email }).max(254)

export function parseEmail(text: string): string {
  const email = text.trim()
  // `toLowerCase` turns the Kelvin sign into "k", which could give someone else's address. So the
  // text is checked first.
  if (Email.safeParse(email).success) return email.toLowerCase()
  throw new CodedError('INVALID_EMAIL', `${JSON.stringify(text)} is not an email address.`)
}

/** What happened to a person. A field that the change left alone is absent. */
export interface PersonChange {
  action: `person.${'added' | 'changed' | 'link' | 'removed'}`
  email: string
  admin?: boolean
  suspended?: boolean
  /** Whether they now have an identity at the OIDC provider. */
  linked?: boolean
}

/** Everyone who may use this workbench. */
export interface Users {
  get(id: string): Promise<User | undefined>
  /** Oldest first. */
  list(): Promise<User[]>
  findByEmail(email: string): Promise<User | undefined>
  /** Rejects with USER_NOT_FOUND, as `byId` does. */
  byEmail(email: string): Promise<User>
  byId(id: string): Promise<User>
  /** Someone who joins by signing in has no actor yet, and is recorded once they are admitted. */
  add(email: string, options: { admin?: boolean }, actor: Actor | undefined): Promise<User>
  /** Gives a new database its first admin. Processes that race make only one. */
  ensureOwner(email: string): Promise<void>
  /** Only writes the flags. To suspend someone, use `Accounts.change`, which also ends their sessions. */
  update(id: string, change: UserChange): Promise<boolean>
  remove(id: string, actor: Actor): Promise<boolean>
}

interface UsersOptions {
  store: UserStore
  emit?: Emit<PersonChange>
  /** Deletes what a person has outside the database. */
  onRemoved?(id: string): Promise<void>
  now?: Clock
}

export function createUsers({ store, emit, onRemoved, now = Date.now }: UsersOptions): Users {
  const newUser = (email: string, admin: boolean): User => ({
    id: randomId('usr'),
    email: parseEmail(email),
    admin,
    suspended: false,
    createdAt: now(),
  })

  return {
    get: (id) => store.get(id),
    list: () => store.list(),
    findByEmail: (email) => store.getByEmail(parseEmail(email)),

    async add(email, { admin = false } = {}, actor) {
      const user = newUser(email, admin)
      if (!(await store.insert(user))) {
        throw new CodedError('USER_EXISTS', `${user.email} is already a user.`)
      }
      if (actor) await emit?.(actor, { action: 'person.added', email: user.email, admin })
      return user
    },

    async ensureOwner(email) {
      if (await store.isEmpty()) await store.insert(newUser(email, true))
    },

    async byEmail(email) {
      const user = await store.getByEmail(parseEmail(email))
      if (user) return user
      throw new CodedError(
        'USER_NOT_FOUND',
        `No user has the email ${email}. Add one with \`workbench user add\`.`,
      )
    },

    async byId(id) {
      const user = await store.get(id)
      if (user) return user
      throw new CodedError('USER_NOT_FOUND', 'There is no such user. They may have been removed.')
    },

    update: (id, change) => store.update(id, change),

    async remove(id, actor) {
      const user = await store.get(id)
      if (!user || !(await store.delete(id))) return false
      await emit?.(actor, { action: 'person.removed', email: user.email })
      await onRemoved?.(id)
      return true
    },
  }
}
