import {
  authorizationRequest,
  createPendingSignIns,
  exchangeCode,
  parseInstance,
  readCallback,
} from '@workbench/auth-oauth'
import { type Actor, type Clock, CodedError, type Emit, type Records } from '@workbench/common'
import type { ConnectionRef, ConnectionStore, Definition, Definitions } from '@workbench/core'
import type { AccountChange } from '../connections.ts'
import type { Network } from '../destinations.ts'
import type { SignInRequest } from '../mode.ts'
import { isOAuth, type OAuthApps, type OAuthIntegration, onSameApp } from './apps.ts'
import { createClients } from './client.ts'
import { OAUTH, type OAuthSecret } from './slot.ts'

export interface PendingSignIn {
  userId: string
  /** The integration's name, as in its callback's address. */
  integration: string
  /** Given where it differs from the name. */
  id?: string
  account: string
  instance?: string
  verifier?: string
  /** The URL of the page that the person came from. */
  returnTo: string
}

export interface OAuthSignInOptions {
  definitions: Definitions
  store: ConnectionStore
  apps: OAuthApps
  records: Records<PendingSignIn>
  network: Network
  ttlMs: number
  emit?: Emit<AccountChange>
  now?: Clock
}

export function requireOAuth(integration: Definition): OAuthIntegration {
  if (isOAuth(integration)) return integration
  const message = `${integration.name} does not sign in with OAuth: its auth is ${integration.auth.type}.`
  throw new CodedError('WRONG_AUTH_TYPE', message)
}

/** Sends a person to the provider, and stores the connection when they come back. */
export interface OAuthSignIns {
  /** Gives the provider's URL. With no instance, an account stays on the one that it has. */
  start(definition: Definition, ref: ConnectionRef, request: SignInRequest): Promise<string>
  /** The sign-in that a callback's query belongs to. This does not use it up. */
  find(name: string, query: URLSearchParams): Promise<PendingSignIn | undefined>
  /** Exchanges the callback's code. */
  finish(person: Required<Actor>, name: string, query: URLSearchParams): Promise<ConnectionRef>
}

export function createOAuthSignIns(deps: OAuthSignInOptions): OAuthSignIns {
  const { definitions, store, apps, emit, now = Date.now } = deps
  const pending = createPendingSignIns(deps)
  const clientOf = createClients(apps, deps.network, now)

  /** A state counts only at its own integration's callback, so providers cannot be mixed up. */
  async function find(name: string, query: URLSearchParams) {
    const found = await pending.peek(query.get('state') ?? '')
    return found?.integration === name ? found : undefined
  }

  return {
    find,

    async start(definition, ref, request) {
      const integration = requireOAuth(definition)
      const usual = integration.auth.instance?.default
      const instance = usual && parseInstance(request.instance || (await instanceOf(ref)) || usual)
      const client = await clientOf(integration, instance)
      const provider = { ...client.provider, scopes: await scopesFor(integration, ref.ownerId) }
      const { url, state, verifier } = await authorizationRequest({ ...client, provider })
      const { id, name } = integration
      const begun = {
        userId: ref.ownerId,
        integration: name,
        account: ref.account,
        ...(id !== name && { id }),
      }
      await pending.add(state, { ...begun, instance, verifier, returnTo: request.returnTo })
      return url
    },

    async finish(person, name, query) {
      const userId = person.id
      if (!(await find(name, query))) {
        throw new CodedError('BAD_STATE', `No sign-in to ${name} is waiting. Start it again.`)
      }
      const {
        id = name,
        account,
        instance,
        verifier,
      } = await pending.claim(query.get('state') ?? '', userId)
      const integration = requireOAuth(await definitions.require(userId, name))
      if (integration.id !== id) {
        // The code must not go to an address that the person never consented at.
        throw new CodedError('BAD_STATE', `${name} was changed during the sign-in. Start it again.`)
      }
      const client = await clientOf(integration, instance)
      const code = readCallback(client.provider, query)
      const secret: OAuthSecret = { tokens: await exchangeCode(client, { code, verifier }) }
      const config = { authMethod: 'oauth', ...(instance && { instance }) }
      const ref = { ownerId: userId, integration: id, account }
      await store.save(ref, { kind: OAUTH, secret, config, connectedAt: now() })
      await emit?.(person, { action: 'connection.saved', integration: name, account })
      return ref
    },
  }

  /** Where a consent replaces the earlier one's scopes, it must ask again for those still in use. */
  async function scopesFor(integration: OAuthIntegration, userId: string): Promise<string[]> {
    if (!integration.auth.replacesScopes) return integration.auth.scopes
    const signIns = (await store.list(userId)).filter(({ kind }) => kind === OAUTH)
    const inUse = (await onSameApp(deps, integration)).filter(({ id }) =>
      signIns.some((it) => it.integration === id),
    )
    return [...new Set([integration, ...inUse].flatMap(({ auth }) => auth.scopes))]
  }

  async function instanceOf({ ownerId, integration, account }: ConnectionRef) {
    const all = await store.list(ownerId)
    return all.find((it) => it.integration === integration && it.account === account)?.config
      .instance
  }
}
