import { type Clock, CodedError, type Fetch } from '@workbench/common'
import {
  type ConnectionInfo,
  type ConnectionRef,
  type ConnectionStore,
  DEFAULT_ACCOUNT,
  integrationNotFound,
  parseAccount,
} from '@workbench/core'
import type { Integration } from '@workbench/plugin-sdk'
import type { Registry } from '@workbench/registry'
import type { AuthModes } from './mode.ts'
import { verifyKey } from './verify.ts'

/** Names a connection. With no `account`, the user's default one. */
export type ConnectionTarget = Omit<ConnectionRef, 'account'> & { account?: string }

export interface ConnectionsOptions {
  registry: Registry
  store: ConnectionStore
  modes: AuthModes
  /** One hop to a public address, for a probe's `credentials: 'omit'`. Without it, those fail. */
  publicFetch?: Fetch
  now?: Clock
}

/** A connection as its user and their agents may see it. */
export function showConnection({ userId: _user, revision: _revision, ...shown }: ConnectionInfo) {
  // Cookies expire with nobody writing to the connection.
  const hasExpired = shown.kind === 'cookie' && Number(shown.config.expiresAt) <= Date.now()
  return hasExpired ? { ...shown, status: 'needs_reconnect' as const } : shown
}

export function requireIntegration(registry: Registry, name: string): Integration {
  const integration = registry.integration(name)
  if (integration) return integration
  throw integrationNotFound(name)
}

export async function resolveTarget(
  store: ConnectionStore,
  target: ConnectionTarget,
): Promise<ConnectionRef> {
  const { userId, integration } = target
  const label = parseAccount(target.account) ?? (await store.get(userId, integration))?.account
  return { userId, integration, account: label ?? DEFAULT_ACCOUNT }
}

const noFetch: Fetch = () => Promise.reject(new Error('No publicFetch was given.'))

/** Making, choosing and ending connections. */
export function createConnections(options: ConnectionsOptions) {
  const { registry, store, modes, publicFetch = noFetch, now = Date.now } = options
  const resolve = (target: ConnectionTarget) => resolveTarget(store, target)

  const notFound = ({ integration, account }: ConnectionRef) =>
    new CodedError('CONNECTION_NOT_FOUND', `You have no "${account}" account on ${integration}.`)

  return {
    resolve,
    list: (userId: string) => store.list(userId),

    /** Connects with what the user typed into a key form, once the manifest's probe has passed it. */
    async saveValues(target: ConnectionTarget, values: unknown): Promise<ConnectionRef> {
      const integration = requireIntegration(registry, target.integration)
      const mode = modes[integration.auth.type]
      const data = await mode?.fromValues?.(integration, values)
      if (!mode || !data) {
        const message = `${integration.name} takes no key: its auth is ${integration.auth.type}.`
        throw new CodedError('WRONG_AUTH_TYPE', message)
      }
      const ref = await resolve(target)
      const unsaved = {
        status: 'connected',
        isDefault: false,
        revision: '',
        connectedAt: 0,
      } as const
      await verifyKey(integration, { ...ref, ...data, ...unsaved }, { mode, store, publicFetch })
      await store.save(ref, { ...data, connectedAt: now() })
      return ref
    },

    async setDefault(target: ConnectionTarget): Promise<void> {
      const ref = await resolve(target)
      if (!(await store.setDefault(ref))) throw notFound(ref)
    },

    // The plugin need not be loaded: a credential must stay removable after its plugin is gone.
    async disconnect(target: ConnectionTarget, by: 'person' | 'agent'): Promise<void> {
      const ref = await resolve(target)
      const info = (await store.list(ref.userId)).find(
        ({ integration, account }) => integration === ref.integration && account === ref.account,
      )
      if (!info) throw notFound(ref)
      for (const mode of Object.values(modes)) await mode.disconnecting?.(info, by)

      // A secret that no longer opens must not keep its row from being deleted.
      const connection = await store
        .get(ref.userId, ref.integration, ref.account)
        .catch(() => undefined)
      if (!(await store.delete(ref))) throw notFound(ref)
      const integration = registry.integration(ref.integration)
      if (integration && connection)
        await modes[integration.auth.type]?.ended?.(integration, connection)
    },
  }
}
