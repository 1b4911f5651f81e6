import type { Policy } from '@workbench/policy'
import { type Context, explainMissingUser } from '../context.ts'
import type { GrantsTable } from '../schema.ts'

/** A person's consent to one OAuth client. Its tokens work only while it exists. */
export interface Grant {
  id: string
  userId: string
  clientId: string
  name: string
  /** Where the code was sent, as the consent page showed it. */
  redirectHost: string
  /** `/mcp` or `/mcp/<name>`. */
  audience: string
  policy: Policy
  createdAt: number
  lastUsedAt?: number
  expiresAt: number
}

/** What is absent stays as it is. */
export interface GrantChange extends Partial<Pick<Grant, 'name' | 'policy'>> {
  /** The policy that the edit began from. Nothing changes if the grant now has another. */
  was?: Policy
}

/** It may hold expired grants for a while. Callers check `expiresAt`. */
export interface GrantStore {
  insert(grant: Grant): Promise<void>
  get(id: string): Promise<Grant | undefined>
  /** Oldest first. */
  list(userId: string): Promise<Grant[]>
  touch(id: string, lastUsedAt: number): Promise<void>
  /** False when the grant is gone. */
  extend(id: string, expiresAt: number): Promise<boolean>
  /** The grant as it now is, or nothing unless it is that user's and has the policy `was`. */
  update(id: string, userId: string, change: GrantChange): Promise<Grant | undefined>
  /** Only if the grant is that user's. */
  delete(id: string, userId: string): Promise<boolean>
}

export function grantRepository({ db, lookup }: Context): GrantStore {
  const grants = db
    .selectFrom('grants')
    .select(['id', 'user_id', 'client_id', 'name', 'redirect_host', 'audience', 'policy'])
    .select(['created_at', 'last_used_at', 'expires_at'])
  const byId = lookup((id: string) => grants.where('id', '=', id))
  const update = (id: string) => db.updateTable('grants').where('id', '=', id)

  return {
    async insert(grant) {
      await db.insertInto('grants').values(toRow(grant)).execute().catch(explainMissingUser)
    },

    async get(id) {
      const row = await byId(id)
      return row && toGrant(row)
    },

    async list(userId) {
      const owned = grants.where('user_id', '=', userId).orderBy('created_at').orderBy('seq')
      return (await owned.execute()).map(toGrant)
    },

    async touch(id, lastUsedAt) {
      await update(id).set('last_used_at', lastUsedAt).execute()
    },

    async extend(id, expiresAt) {
      return (await update(id).set('expires_at', expiresAt).executeTakeFirst()).numUpdatedRows > 0
    },

    async update(id, userId, { name, policy, was }) {
      const row = await update(id)
        // Setting the id to itself keeps the statement valid when nothing else changes.
        .set({ id, name, policy: policy && JSON.stringify(policy) })
        .where('user_id', '=', userId)
        .$if(was !== undefined, (query) => query.where('policy', '=', JSON.stringify(was)))
        .returningAll()
        .executeTakeFirst()
      return row && toGrant(row)
    },

    async delete(id, userId) {
      const owned = db.deleteFrom('grants').where('id', '=', id).where('user_id', '=', userId)
      return (await owned.executeTakeFirst()).numDeletedRows > 0
    },
  }
}

type Row = Omit<GrantsTable, 'seq'>

const toRow = (grant: Grant): Row => ({
  id: grant.id,
  user_id: grant.userId,
  client_id: grant.clientId,
  name: grant.name,
  redirect_host: grant.redirectHost,
  audience: grant.audience,
  policy: JSON.stringify(grant.policy),
  created_at: grant.createdAt,
  last_used_at: grant.lastUsedAt ?? null,
  expires_at: grant.expiresAt,
})

const toGrant = (row: Row): Grant => ({
  id: row.id,
  userId: row.user_id,
  clientId: row.client_id,
  name: row.name,
  redirectHost: row.redirect_host,
  audience: row.audience,
  policy: JSON.parse(row.policy),
  createdAt: row.created_at,
  expiresAt: row.expires_at,
  ...(row.last_used_at !== null && { lastUsedAt: row.last_used_at }),
})
