import { type ChangeFeed, type Clock, createCache } from '@workbench/common'
import type { Ceiling, EffectivePolicy } from '@workbench/policy'
import type { ApiKey, Grant } from '@workbench/store'
import type { Keys } from './keys.ts'
import { GATEWAY, opens } from './oauth/audience.ts'
import type { OAuthServer } from './oauth/server.ts'

// A revoked key or grant, or a suspended user, must stop within a second in every process.
const TRUST_MS = 500
const UNCHANGED_TRUST_MS = 5 * 60_000

export interface AgentIdentity {
  userId: string
  email: string
  /** The key or grant. */
  agent: { id: string; name: string }
  policy: EffectivePolicy
}

export interface IdentifyOptions {
  keys: Pick<Keys, 'verify' | 'get'>
  oauth: Pick<OAuthServer, 'verify' | 'grants'>
  /** The user, if their keys and grants may act now. */
  activeUser(id: string): Promise<{ email: string } | undefined>
  ceiling?: Ceiling
  /**
   * With it, a key stays cached until its user's rows change. So give it only if `activeUser`
   * depends on nothing but those rows.
   */
  changes?: ChangeFeed
  now?: Clock
}

interface Cached {
  /** Holds the agent's own policy. The change feed does not cover the ceiling, so that is added at each use. */
  identity: AgentIdentity
  audience: string
  /** When it expires by itself. Unknown for an access token, which is therefore read anew. */
  validUntil?: number
}

/** Tells whose key or access token this is, if it is good for a request to `path`. */
export function createIdentify(options: IdentifyOptions) {
  const { keys, oauth, activeUser, ceiling, changes, now = Date.now } = options
  const extend = { maxMs: UNCHANGED_TRUST_MS, isCurrent }
  const known = createCache<Cached>({ ttlMs: TRUST_MS, extend, now: options.now })
  const knownById = createCache<AgentIdentity>({ ttlMs: TRUST_MS, now: options.now })

  function isCurrent({ identity, validUntil }: Cached, loadedAt: number): boolean {
    if (!changes || validUntil === undefined || validUntil <= now()) return false
    return changes.unchangedSince(identity.userId, loadedAt)
  }

  async function identityOf(credential: ApiKey | Grant | undefined) {
    const user = credential && (await activeUser(credential.userId))
    if (!user) return undefined
    const { id, name, userId, policy } = credential
    return { userId, email: user.email, agent: { id, name }, policy }
  }

  async function underCeiling(identity: AgentIdentity | undefined) {
    if (!identity || !ceiling) return identity
    const { userId, email, agent, policy } = identity
    return { userId, email, agent, policy: await ceiling.over(policy) }
  }

  async function lookUp(token: string): Promise<Cached | undefined> {
    const access = await oauth.verify(token)
    const key = access ? undefined : await keys.verify(token)
    const identity = await identityOf(access?.grant ?? key)
    const validUntil = key && (key.expiresAt ?? Infinity)
    return identity && { identity, audience: access?.audience ?? GATEWAY, validUntil }
  }

  async function identify(token: string, path: string): Promise<AgentIdentity | undefined> {
    const found = await known.get(token, () => lookUp(token))
    return found && opens(found.audience, path) ? underCeiling(found.identity) : undefined
  }

  /** A user's key or grant as it stands now, for what it began earlier. Nothing once it has ended. */
  async function readById(id: string, userId: string) {
    const credential = (await oauth.grants.get(id, userId)) ?? (await keys.get(id, userId))
    return underCeiling(await identityOf(credential))
  }

  /** The same, up to half a second old, for checks that repeat. */
  const byId = (id: string, userId: string) =>
    knownById.get(`${userId}/${id}`, () => readById(id, userId))

  return Object.assign(identify, { byId, readById })
}
