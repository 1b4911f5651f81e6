import type { Records } from '@workbench/common'
import type { ConnectionRef } from '@workbench/core'
import type { Bindings, RunOwner } from '@workbench/reconnect-runner'
import type { Login } from './logins.ts'

/** What a person chose for an account in the portal. It outlives the connection. */
export interface AccountSettings {
  integration: string
  account: string
  /**
   * A person has connected or bound it in the portal, so it has a cooldown of its own. An agent can
   * import under any number of labels, so the accounts that only imports made share one.
   */
  claimed: boolean
  bindings: Bindings
  /** The `signIn` that the person saved the bindings for. They are typed for no other. */
  boundFor?: string
  /** The domains whose cookies the agents' browser has been given. */
  sharedDomains: string[]
}

/** Bindings that are saved before connecting are for the sign-in that the person makes next. */
export const NEXT_SIGN_IN = 'next'

/** Whether the bindings were saved for an earlier login, which may have been another site user's. */
export const isUnconfirmed = (
  { bindings, boundFor }: AccountSettings,
  { signIn, source }: Pick<Login, 'signIn' | 'source'>,
) => Object.keys(bindings).length > 0 && boundFor !== signIn && source !== 'bindings'

export const isFor = (ref: ConnectionRef) => (saved: AccountSettings) =>
  saved.integration === ref.integration && saved.account === ref.account

export function runOwnerOf(
  ownerId: string,
  { integration, account, claimed }: AccountSettings,
): RunOwner {
  return { userId: ownerId, integration, account, importOnly: !claimed }
}

const blank = ({ integration, account }: ConnectionRef): AccountSettings => ({
  integration,
  account,
  claimed: false,
  bindings: {},
  sharedDomains: [],
})

export interface Settings {
  list(ownerId: string): Promise<AccountSettings[]>
  /** The defaults, if nothing was saved for the account. */
  get(ref: ConnectionRef): Promise<AccountSettings>
  set(ref: ConnectionRef, change: Partial<AccountSettings>): Promise<void>
  changeAll(ownerId: string, change: (all: AccountSettings[]) => AccountSettings[]): Promise<void>
}

/** One record holds all of a user's settings, so that the vault can tell what uses each entry. */
export function createSettings(records: Records<AccountSettings[]>): Settings {
  const list = async (ownerId: string) => (await records.get(ownerId)) ?? []

  async function changeAll(
    ownerId: string,
    change: (settings: AccountSettings[]) => AccountSettings[],
  ) {
    await records.add(ownerId, [], { userId: ownerId })
    await records.update(ownerId, change)
  }

  return {
    list,
    changeAll,
    get: async (ref) => (await list(ref.ownerId)).find(isFor(ref)) ?? blank(ref),
    set: (ref, change) =>
      changeAll(ref.ownerId, (settings) => {
        const old = settings.find(isFor(ref)) ?? blank(ref)
        return [...settings.filter((saved) => saved !== old), { ...old, ...change }]
      }),
  }
}
