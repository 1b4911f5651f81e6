import type { LoginBrowsers } from '@workbench/browser'
import type { Clock, Fetch, Leases, Logger, Records } from '@workbench/common'
import type { ConnectionRef, ConnectionStore, Definitions } from '@workbench/core'
import { createCooldown } from '@workbench/reconnect-runner'
import type { Vault } from '../vault/vault.ts'
import { createChoices } from './choices.ts'
import { createLogins } from './logins.ts'

export interface CookieSessionOptions {
  definitions: Definitions
  connections: ConnectionStore
  store: { records<T>(kind: string): Records<T>; leases: Leases }
  browsers: LoginBrowsers
  /** Makes `work` run in the process that has the user's browser. Unset, that is this one. */
  atOwner?<Input extends { userId: string }, Output>(
    name: string,
    work: (input: Input) => Promise<Output>,
  ): (input: Input) => Promise<Output>
  vault: Vault
  /** Sends one request, to a host that a manifest declares. */
  fetch: Fetch
  /** Called once when workbench has renewed a login by itself, from a profile or by a recipe. */
  onReconnect?(account: ConnectionRef, source: 'profile' | 'recipe'): Promise<void>
  /** For migrating: whether it is on record that no login was replaced since the bindings were saved. */
  isBoundToCurrentLogin?(account: ConnectionRef): Promise<boolean>
  log: Logger
  now?: Clock
}

export const LEASE_MS = 10_000

/** What the parts of this package have in common. */
export type Context = ReturnType<typeof createContext>

export function createContext(options: CookieSessionOptions) {
  const { connections, store, now = Date.now } = options
  const { leases } = store
  return {
    ...options,
    now,
    logins: createLogins(connections, now),
    choices: createChoices(store.records('cookie-choices')),
    cooldown: createCooldown({ records: store.records('recipe-runs'), leases, now }),
  }
}
