import type { Records } from '@workbench/common'
import type { ConnectionRef } from '@workbench/core'
import type { Bindings, RunOwner } from '@workbench/reconnect-runner'

/** What a person chose for an account in the portal. It outlives the connection. */
export interface Choice {
  integration: string
  account: string
  /** They connected or bound it there, which gives it a cooldown window of its own. */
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
export const isUnconfirmed = ({ bindings, boundFor }: Choice, login: { signIn: string }) =>
  Object.keys(bindings).length > 0 && boundFor !== login.signIn

export const isFor = (ref: ConnectionRef) => (choice: Choice) =>
  choice.integration === ref.integration && choice.account === ref.account

export function runOwnerOf(ownerId: string, { integration, account, claimed }: Choice): RunOwner {
  return { userId: ownerId, integration, account, importOnly: !claimed }
}

const blank = ({ integration, account }: ConnectionRef): Choice => ({
  integration,
  account,
  claimed: false,
  bindings: {},
  sharedDomains: [],
})

/** One record holds all of a user's, so that the vault can tell what uses each entry. */
export function createChoices(records: Records<Choice[]>) {
  const list = async (ownerId: string) => (await records.get(ownerId)) ?? []

  async function changeAll(ownerId: string, change: (choices: Choice[]) => Choice[]) {
    await records.add(ownerId, [], { userId: ownerId })
    await records.update(ownerId, change)
  }

  return {
    list,
    changeAll,
    get: async (ref: ConnectionRef) => (await list(ref.ownerId)).find(isFor(ref)) ?? blank(ref),
    set: (ref: ConnectionRef, change: Partial<Choice>) =>
      changeAll(ref.ownerId, (choices) => {
        const old = choices.find(isFor(ref)) ?? blank(ref)
        return [...choices.filter((choice) => choice !== old), { ...old, ...change }]
      }),
  }
}
