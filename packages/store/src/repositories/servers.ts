import { byName, type RemoteServer, type ServerStore } from '@workbench/remote-mcp'
import { type Context, explainMissingUser } from '../context.ts'
import type { Bytes } from '../values.ts'

export interface ServersTable {
  id: string
  /** Null for a server that is everyone's. */
  user_id: string | null
  name: string
  issuer: string | null
  revision: string
  settings: Bytes
}

type Settings = Pick<RemoteServer, 'url' | 'headers' | 'app'>

export function serverRepository({ db, sealer }: Context): ServerStore {
  function toRow({ id, userId, name, url, issuer, revision, headers, app }: RemoteServer) {
    const row = { id, user_id: userId ?? null, name, issuer: issuer ?? null, revision }
    return { ...row, settings: sealer.seal('servers.settings', row, { url, headers, app }) }
  }

  const toServer = (row: ServersTable): RemoteServer => ({
    id: row.id,
    name: row.name,
    revision: row.revision,
    ...(row.user_id !== null && { userId: row.user_id }),
    ...(row.issuer !== null && { issuer: row.issuer }),
    ...(sealer.open('servers.settings', row, row.settings) as Settings),
  })

  return {
    async insert(server) {
      const inserted = await db
        .insertInto('servers')
        .values(toRow(server))
        .onConflict((conflict) => conflict.doNothing())
        .executeTakeFirst()
        .catch(explainMissingUser)
      return inserted.numInsertedOrUpdatedRows === 1n
    },

    async list(userId) {
      const rows = await db
        .selectFrom('servers')
        .selectAll()
        .where((eb) => eb('user_id', 'is', null).or('user_id', '=', userId ?? null))
        .execute()
      // The engines' own orders disagree about hyphens.
      return rows.map(toServer).sort(byName)
    },

    async replace({ id, revision, name, userId }, after) {
      const updated = await db
        .updateTable('servers')
        .set(toRow({ ...after, name, userId }))
        .where((eb) => eb.and({ id, revision }))
        .executeTakeFirst()
      return updated.numUpdatedRows > 0
    },

    async delete(id) {
      const deleted = await db.deleteFrom('servers').where('id', '=', id).executeTakeFirst()
      return deleted.numDeletedRows > 0
    },
  }
}
