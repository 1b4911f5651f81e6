import type { Policy } from '@workbench/policy'
import { type Context, explainMissingUser } from '../context.ts'
import type { ApiKeysTable } from '../schema.ts'

export interface ApiKey {
  id: string
  userId: string
  name: string
  /** The key itself is never stored. */
  hash: string
  /** The key's first characters, so that a person can tell which one it is. */
  hint: string
  policy: Policy
  createdAt: number
  lastUsedAt?: number
  expiresAt?: number
}

/** What is absent stays as it is. */
export interface KeyChange {
  name?: string
  policy?: Policy
  /** `null` for never. */
  expiresAt?: number | null
  /** The policy that the edit began from. Nothing changes if the key now has another. */
  was?: Policy
}

export interface KeyStore {
  insert(key: ApiKey): Promise<void>
  getByHash(hash: string): Promise<ApiKey | undefined>
  /** Oldest first; everyone's when no user is given. */
  list(userId?: string): Promise<ApiKey[]>
  touch(id: string, lastUsedAt: number): Promise<void>
  /** The key as it now is, or nothing unless it is that user's and has the policy `was`. */
  update(id: string, userId: string, change: KeyChange): Promise<ApiKey | undefined>
  /** With `userId`, only if the key is theirs. */
  delete(id: string, userId?: string): Promise<boolean>
}

export function keyRepository({ db, lookup }: Context): KeyStore {
  const keys = db
    .selectFrom('api_keys')
    .select(['id', 'user_id', 'name', 'hash', 'hint', 'policy'])
    .select(['created_at', 'last_used_at', 'expires_at'])
  const byHash = lookup((hash: string) => keys.where('hash', '=', hash))

  return {
    async insert(key) {
      await db
        .insertInto('api_keys')
        .values({
          id: key.id,
          user_id: key.userId,
          name: key.name,
          hash: key.hash,
          hint: key.hint,
          policy: JSON.stringify(key.policy),
          created_at: key.createdAt,
          last_used_at: key.lastUsedAt,
          expires_at: key.expiresAt,
        })
        .execute()
        .catch(explainMissingUser)
    },

    async getByHash(hash) {
      const row = await byHash(hash)
      return row && toKey(row)
    },

    async list(userId) {
      const owned = userId === undefined ? keys : keys.where('user_id', '=', userId)
      return (await owned.orderBy('created_at').orderBy('seq').execute()).map(toKey)
    },

    async touch(id, lastUsedAt) {
      await db
        .updateTable('api_keys')
        .set('last_used_at', lastUsedAt)
        .where('id', '=', id)
        .execute()
    },

    async update(id, userId, { name, policy, expiresAt, was }) {
      const row = await db
        .updateTable('api_keys')
        // Setting the id to itself keeps the statement valid when nothing else changes.
        .set({ id, name, policy: policy && JSON.stringify(policy), expires_at: expiresAt })
        .where('id', '=', id)
        .where('user_id', '=', userId)
        .$if(was !== undefined, (query) => query.where('policy', '=', JSON.stringify(was)))
        .returningAll()
        .executeTakeFirst()
      return row && toKey(row)
    },

    async delete(id, userId) {
      const key = db.deleteFrom('api_keys').where('id', '=', id)
      const owned = userId === undefined ? key : key.where('user_id', '=', userId)
      return (await owned.executeTakeFirst()).numDeletedRows > 0
    },
  }
}

function toKey(row: Omit<ApiKeysTable, 'seq'>): ApiKey {
  return {
    id: row.id,
    userId: row.user_id,
    name: row.name,
    hash: row.hash,
    hint: row.hint,
    policy: JSON.parse(row.policy),
    createdAt: row.created_at,
    ...(row.last_used_at !== null && { lastUsedAt: row.last_used_at }),
    ...(row.expires_at !== null && { expiresAt: row.expires_at }),
  }
}
