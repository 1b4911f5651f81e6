import type { LoginBrowsers } from '@workbench/browser'
import type { Clock, Emit, Leases, Logger, Records } from '@workbench/common'
import type { ConnectionRef, ConnectionStore, Definitions } from '@workbench/core'
import { type Bindings, type Cooldown, createCooldown } from '@workbench/reconnect-runner'
import type { Network } from '../destinations.ts'
import type { Vault } from '../vault/vault.ts'
import { type BoundSecrets, createBoundSecrets } from './bound-secrets.ts'
import { createLogins, type Logins } from './logins.ts'
import { createSettings, type Settings } from './settings.ts'

/** `integration` is a name. Bindings name vault entries, and hold none of their values. */
export type CookieChange =
  | { action: 'vault.saved' | 'vault.removed'; entry: string }
  | ({ integration: string; account: string } & (
      | {
          action: 'connection.saved' | `cookies.${'imported' | 'exported' | 'shared' | 'unshared'}`
        }
      | { action: 'bindings.changed'; bindings: Bindings }
      | { action: 'connection.renewed'; source: 'profile' | 'recipe' }
    ))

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
  network: Network
  emit?: Emit<CookieChange>
  /** For migrating: whether it is on record that no login was replaced since the bindings were saved. */
  isBoundToCurrentLogin?(account: ConnectionRef): Promise<boolean>
  log: Logger
  now?: Clock
}

export const LEASE_MS = 10_000

/** What the files in this folder share. */
export interface Context extends CookieSessionOptions {
  now: Clock
  logins: Logins
  settings: Settings
  cooldown: Cooldown
  boundSecrets: BoundSecrets
}

export function createContext(options: CookieSessionOptions): Context {
  const { connections, store, now = Date.now } = options
  const { leases } = store
  const settings = createSettings(store.records('cookie-choices'))
  const boundSecrets = createBoundSecrets(settings, options.vault)
  return {
    ...options,
    async emit(actor, change) {
      if (change.action === 'vault.saved' || change.action === 'bindings.changed')
        boundSecrets.forget()
      await options.emit?.(actor, change)
    },
    now,
    logins: createLogins(connections, now),
    settings,
    boundSecrets,
    cooldown: createCooldown({ records: store.records('recipe-runs'), leases, now }),
  }
}
