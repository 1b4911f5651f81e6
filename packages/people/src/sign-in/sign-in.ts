import { type Actor, type Clock, CodedError, type Emit } from '@workbench/common'
import type { Store } from '@workbench/store'
import { type Accounts, createAccounts } from '../accounts/accounts.ts'
import {
  type Administration,
  createAdministration,
  isActiveAdmin,
} from '../accounts/administration.ts'
import type { PersonChange, Users } from '../users.ts'
import { createLinks, type Links, type LinkToken } from './links.ts'
import { createSessions, type SessionSecrets, type Sessions } from './sessions.ts'

export interface SignInOptions {
  users: Users
  store: Pick<Store, 'records' | 'leases'>
  /** How long a sign-in through the provider keeps keys and grants working. Unset: for ever. */
  reauthMs?: number
  emit?: Emit<PersonChange>
  now?: Clock
}

/** Accounts, links and sessions over one store. */
export interface SignIn {
  accounts: Accounts
  links: Links
  sessions: Sessions
  administration: Administration
  reauthMs?: number
  /** Trades a link's token for a session. */
  withLink(token: string): Promise<SessionSecrets>
  /**
   * Whoever opens a link becomes its user. So an admin gets a link only for themselves, or for
   * someone who has never signed in.
   */
  linkFromAdmin(admin: Actor, userId: string): Promise<LinkToken>
  /** A link for anyone, made at the command line. */
  linkFromOperator(operator: Actor, userId: string): Promise<LinkToken>
  /** A link for the first admin, until someone has signed in. */
  firstLink(): Promise<LinkToken | undefined>
}

export function createSignIn({ users, store, reauthMs, emit, now }: SignInOptions): SignIn {
  const accounts = createAccounts({ users, records: store.records('account'), reauthMs, emit, now })
  const links = createLinks({ accounts, records: store.records('login-link'), now })
  const sessions = createSessions({ accounts, records: store.records('session'), now })
  const milestones = store.records<true>('milestone')

  async function recorded(actor: Actor, email: string, link: LinkToken) {
    await emit?.(actor, { action: 'person.link', email })
    return link
  }

  return {
    accounts,
    links,
    sessions,
    reauthMs,
    administration: createAdministration({ users, accounts, leases: store.leases }),

    async withLink(token) {
      const secrets = await sessions.start(await links.redeem(token))
      await milestones.add('first-sign-in', true)
      return secrets
    },

    async linkFromAdmin(admin, userId) {
      const { email, lastSignInAt } = await accounts.describe(await users.byId(userId))
      if (!lastSignInAt) return recorded(admin, email, await links.invite(userId))
      if (userId === admin.id) return recorded(admin, email, await links.issue(userId))
      const message = `${email} has signed in before, so only \`workbench login-link\` makes them a link.`
      throw new CodedError('NOT_ALLOWED', message)
    },

    async linkFromOperator(operator, userId) {
      const { email } = await users.byId(userId)
      return recorded(operator, email, await links.issue(userId))
    },

    async firstLink() {
      if (await milestones.get('first-sign-in')) return undefined
      const owner = (await users.list()).find(isActiveAdmin)
      return owner && links.issue(owner.id)
    },
  }
}
