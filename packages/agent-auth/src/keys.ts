import {
  type Actor,
  type Clock,
  CodedError,
  type Emit,
  hashToken,
  randomId,
  randomToken,
} from '@workbench/common'
import { requireUnchanged, staleEdit } from '@workbench/policy'
import type { ApiKey, KeyChange, KeyStore } from '@workbench/store'
import type { AgentChange } from './change.ts'
import { noteUse, parseName } from './credentials.ts'

const KEY_PREFIX = 'wbk_'
const HINT_LENGTH = KEY_PREFIX.length + 4
/** A later time has no four-digit year to be shown with. */
const LATEST_EXPIRY = Date.UTC(9999, 0)

export type NewKey = Pick<ApiKey, 'userId'> & Partial<Pick<ApiKey, 'name' | 'policy' | 'expiresAt'>>

/** Tells a key's id from a grant's. */
export const isKeyId = (id: string) => id.startsWith('key_')

const notFound = () =>
  new CodedError('KEY_NOT_FOUND', 'There is no key with that id. List the keys to find it.')

/** API keys. Only a hash of each is stored. */
export interface Keys {
  /** `secret` is the key itself, and this is the only time it is known. */
  create(wanted: NewKey, actor: Actor): Promise<{ key: ApiKey; secret: string }>
  /** The key with this secret, unless it has expired. It records the use. */
  verify(secret: string): Promise<ApiKey | undefined>
  /** That user's key, unless it has expired. */
  get(id: string, userId: string): Promise<ApiKey | undefined>
  /** Anyone's key, expired or not, by its id or by the key itself. */
  find(idOrSecret: string): Promise<ApiKey>
  /** Oldest first, and everyone's when no user is given. */
  list(userId?: string): Promise<ApiKey[]>
  /** A new expiry brings an expired key back. */
  update(id: string, userId: string, change: KeyChange, actor: Actor): Promise<ApiKey>
  revoke(id: string, userId: string, actor: Actor): Promise<void>
}

interface KeysOptions {
  store: KeyStore
  emit?: Emit<AgentChange>
  now?: Clock
}

export function createKeys({ store, emit, now = Date.now }: KeysOptions): Keys {
  async function owned(id: string, userId: string): Promise<ApiKey> {
    const key = (await store.list(userId)).find((it) => it.id === id)
    if (key) return key
    throw notFound()
  }

  function checkExpiry(expiresAt: KeyChange['expiresAt']) {
    if (typeof expiresAt !== 'number') return
    if (expiresAt > LATEST_EXPIRY) {
      const message = 'That expiry is too far off. Give none for a key that never expires.'
      throw new CodedError('INVALID_EXPIRY', message)
    }
    if (expiresAt > now()) return
    const message = "A key's expiry is a time in the future, in milliseconds since 1970."
    throw new CodedError('INVALID_EXPIRY', message)
  }

  return {
    async create({ name = 'API key', policy = {}, ...rest }, actor) {
      checkExpiry(rest.expiresAt)
      const secret = randomToken(KEY_PREFIX)
      const key: ApiKey = {
        ...rest,
        id: randomId('key'),
        name: parseName(name),
        hash: hashToken(secret),
        hint: secret.slice(0, HINT_LENGTH),
        policy,
        createdAt: now(),
      }
      await store.insert(key)
      await emit?.(actor, {
        action: 'key.created',
        name: key.name,
        policy,
        expiresAt: key.expiresAt,
      })
      return { key, secret }
    },

    async verify(secret) {
      if (!secret.startsWith(KEY_PREFIX)) return undefined
      const key = await store.getByHash(hashToken(secret))
      const time = now()
      if (!key || (key.expiresAt ?? Infinity) <= time) return undefined
      await noteUse(store, key, time)
      return key
    },

    async get(id, userId) {
      const all = await store.list(userId)
      return all.find((key) => key.id === id && (key.expiresAt ?? Infinity) > now())
    },

    async find(idOrSecret) {
      const text = idOrSecret.trim()
      const key = text.startsWith(KEY_PREFIX)
        ? await store.getByHash(hashToken(text))
        : (await store.list()).find(({ id }) => id === text)
      if (!key) throw notFound()
      return key
    },

    list: (userId) => store.list(userId),

    async update(id, userId, change, actor) {
      checkExpiry(change.expiresAt)
      const name = change.name === undefined ? undefined : parseName(change.name)
      const before = await owned(id, userId)
      const was = change.was && requireUnchanged(before.policy, change.was)
      const key = await store.update(id, userId, { ...change, name, was })
      if (!key) throw was ? staleEdit() : notFound()
      const { policy, expiresAt } = change
      await emit?.(actor, {
        action: 'key.changed',
        name: key.name,
        was: before.name,
        policy,
        expiresAt,
      })
      return key
    },

    async revoke(id, userId, actor) {
      const { name } = await owned(id, userId)
      if (!(await store.delete(id, userId))) throw notFound()
      await emit?.(actor, { action: 'key.revoked', name })
    },
  }
}
