import {
  authorizationRequest,
  createPendingSignIns,
  exchangeCode,
  parseInstance,
  readCallback,
} from '@workbench/auth-oauth'
import { type Clock, CodedError, type Fetch, type Records } from '@workbench/common'
import type { ConnectionRef, ConnectionStore } from '@workbench/core'
import type { Registry } from '@workbench/registry'
import { type ConnectionTarget, requireIntegration, resolveTarget } from '../connections.ts'
import { isOAuth, type OAuthApps, type OAuthIntegration } from './apps.ts'
import { createClients } from './client.ts'
import { onSameApp } from './same-app.ts'
import { OAUTH, type OAuthSecret } from './slot.ts'

export interface PendingSignIn extends ConnectionRef {
  instance?: string
  verifier?: string
  /** The URL of the page that the person came from. */
  returnTo: string
}

export interface OAuthSignInOptions {
  registry: Registry
  store: ConnectionStore
  apps: OAuthApps
  records: Records<PendingSignIn>
  fetch: Fetch
  ttlMs: number
  now?: Clock
}

export function requireOAuth(registry: Registry, name: string): OAuthIntegration {
  const integration = requireIntegration(registry, name)
  if (isOAuth(integration)) return integration
  const message = `${name} does not sign in with OAuth: its auth is ${integration.auth.type}.`
  throw new CodedError('WRONG_AUTH_TYPE', message)
}

/** Sends a person to the provider, and stores the connection when they come back. */
export function createOAuthSignIns(deps: OAuthSignInOptions) {
  const { registry, store, apps, now = Date.now } = deps
  const pending = createPendingSignIns(deps)
  const clientOf = createClients(apps, deps.fetch, now)

  /** A state counts only at its own integration's callback, so providers cannot be mixed up. */
  async function find(name: string, query: URLSearchParams) {
    const found = await pending.peek(query.get('state') ?? '')
    return found?.integration === name ? found : undefined
  }

  return {
    find,

    /** Gives the provider's URL. With no instance, an account stays on the one that it has. */
    async start(target: ConnectionTarget, request: { instance?: string; returnTo: string }) {
      const integration = requireOAuth(registry, target.integration)
      const ref = await resolveTarget(store, target)
      const usual = integration.auth.instance?.default
      const instance = usual && parseInstance(request.instance || (await instanceOf(ref)) || usual)
      const client = await clientOf(integration, instance)
      const provider = { ...client.provider, scopes: await scopesFor(integration, ref.userId) }
      const { url, state, verifier } = await authorizationRequest({ ...client, provider })
      await pending.add(state, { ...ref, instance, verifier, returnTo: request.returnTo })
      return url
    },

    async finish(userId: string, name: string, query: URLSearchParams): Promise<ConnectionRef> {
      if (!(await find(name, query))) {
        throw new CodedError('BAD_STATE', `No sign-in to ${name} is waiting. Start it again.`)
      }
      const { account, instance, verifier } = await pending.claim(query.get('state') ?? '', userId)
      const client = await clientOf(requireOAuth(registry, name), instance)
      const code = readCallback(client.provider, query)
      const secret: OAuthSecret = { tokens: await exchangeCode(client, { code, verifier }) }
      const config = { authMethod: 'oauth', ...(instance && { instance }) }
      const ref = { userId, integration: name, account }
      await store.save(ref, { kind: OAUTH, secret, config, connectedAt: now() })
      return ref
    },
  }

  /** Where a consent replaces the earlier one's scopes, it must ask again for those still in use. */
  async function scopesFor(integration: OAuthIntegration, userId: string): Promise<string[]> {
    if (!integration.auth.replacesScopes) return integration.auth.scopes
    const signIns = (await store.list(userId)).filter(({ kind }) => kind === OAUTH)
    const inUse = (await onSameApp(deps, integration)).filter(({ name }) =>
      signIns.some((it) => it.integration === name),
    )
    return [...new Set([integration, ...inUse].flatMap(({ auth }) => auth.scopes))]
  }

  async function instanceOf({ userId, integration, account }: ConnectionRef) {
    const all = await store.list(userId)
    return all.find((it) => it.integration === integration && it.account === account)?.config
      .instance
  }
}
