import { type Actor, type Clock, CodedError, type Emit, type Records } from '@workbench/common'
import type { User, UserChange } from '@workbench/store'
import type { PersonChange, Users } from '../users.ts'

/** Who someone is at an identity provider. */
export interface Identity {
  issuer: string
  subject: string
}

/** What signing in adds to a user. */
export interface AccountRecord {
  /** A link or session stores this number, and works only while it is unchanged. Raising it ends them all. */
  generation: number
  lastSignInAt?: number
  /** How many invitations have been made. Only the latest works. */
  invitations?: number
  identity?: Identity & { confirmedAt: number }
}

/** A user as the portal shows them. */
export interface Person extends User {
  lastSignInAt?: number
  /** They have signed in through the identity provider. */
  oidc: boolean
  /** That sign-in is too old, so their keys and grants do not work until they sign in there again. */
  paused: boolean
}

export interface AccountsOptions {
  users: Users
  records: Records<AccountRecord>
  /** How long a sign-in through the provider keeps keys and grants working. Unset: for ever. */
  reauthMs?: number
  emit?: Emit<PersonChange>
  now?: Clock
}

const NEW: AccountRecord = { generation: 0 }

/** Whether a user may sign in, and whether their agents may act. */
export interface Accounts {
  describe(user: User): Promise<Person>
  /** The user, if their keys and grants may act now. */
  activeUser(id: string): Promise<User | undefined>
  /** The generation to put in a new link. It rejects if the user is suspended. */
  generationOf(userId: string): Promise<number>
  /** The user behind a link or a session, unless they were suspended or removed since it was made. */
  holderOf(linkOrSession: { userId: string; generation: number }): Promise<User | undefined>
  /** Suspending or resuming someone also ends all their links and sessions. */
  change(userId: string, change: UserChange, actor: Actor): Promise<User>
  /** Ends their earlier invitations, and gives the number of the next. */
  nextInvitation(userId: string): Promise<number | undefined>
  /**
   * Whether the invitation with that number still works. It ends when its person first signs in, so
   * that an admin cannot keep a copy and later sign in as them.
   */
  awaitsInvitation(userId: string, serial: number | undefined): Promise<boolean>
  noteSignIn(userId: string): Promise<void>
  isBoundTo(userId: string, identity: Identity): Promise<boolean>
  /** Records that the provider has just confirmed them. False if they have another identity. */
  bind(userId: string, identity: Identity): Promise<boolean>
  /** Lets the next identity with their email have the account, and ends their sessions. */
  unbind(userId: string, actor: Actor): Promise<void>
}

export function createAccounts(options: AccountsOptions): Accounts {
  const { users, records, emit, reauthMs = Infinity, now = Date.now } = options

  const read = async (userId: string) => (await records.get(userId)) ?? NEW

  async function write(userId: string, change: (old: AccountRecord) => AccountRecord | undefined) {
    await records.add(userId, NEW, { userId })
    return records.update(userId, change)
  }

  const isPaused = ({ identity }: AccountRecord) =>
    identity !== undefined && identity.confirmedAt + reauthMs <= now()

  return {
    async describe(user) {
      const account = await read(user.id)
      const { lastSignInAt, identity } = account
      return { ...user, lastSignInAt, oidc: identity !== undefined, paused: isPaused(account) }
    },

    async activeUser(id) {
      const user = await users.get(id)
      if (!user || user.suspended) return undefined
      if (reauthMs === Infinity) return user
      return isPaused(await read(id)) ? undefined : user
    },

    async generationOf(userId) {
      const { email, suspended } = await users.byId(userId)
      if (!suspended) return (await read(userId)).generation
      throw new CodedError('USER_SUSPENDED', `${email} is suspended. An admin can resume them.`)
    },

    async holderOf({ userId, generation }) {
      const user = await users.get(userId)
      if (!user || user.suspended) return undefined
      return (await read(user.id)).generation === generation ? user : undefined
    },

    async change(userId, change, actor) {
      const { email, suspended } = await users.byId(userId)
      // A link that was made while a suspension was being written may carry the new generation.
      // So resuming raises the generation too.
      if (change.suspended === !suspended) {
        await write(userId, (old) => ({ ...old, generation: old.generation + 1 }))
      }
      if (await users.update(userId, change))
        await emit?.(actor, { action: 'person.changed', email, ...change })
      return users.byId(userId)
    },

    async nextInvitation(userId) {
      const next = (old: AccountRecord) => ({ ...old, invitations: (old.invitations ?? 0) + 1 })
      return (await write(userId, next))?.invitations
    },

    async awaitsInvitation(userId, serial) {
      const { lastSignInAt, invitations } = await read(userId)
      return !lastSignInAt && invitations === serial
    },

    async noteSignIn(userId) {
      await write(userId, (old) => ({ ...old, lastSignInAt: now() }))
    },

    isBoundTo: async (userId, identity) => isSame((await read(userId)).identity, identity),

    async bind(userId, identity) {
      const bound = await write(userId, (old) => {
        if (old.identity && !isSame(old.identity, identity)) return undefined
        return { ...old, identity: { ...identity, confirmedAt: now() } }
      })
      return bound !== undefined
    },

    async unbind(userId, actor) {
      const { email } = await users.byId(userId)
      await write(userId, (old) => ({
        ...old,
        identity: undefined,
        generation: old.generation + 1,
      }))
      await emit?.(actor, { action: 'person.changed', email, linked: false })
    },
  }
}

const isSame = (known: Identity | undefined, { issuer, subject }: Identity) =>
  known?.issuer === issuer && known.subject === subject
