import { sql } from 'kysely'
import type { Bytes } from '../values.ts'
import { servers as createServers } from './0003-servers.ts'
import { type Migration, resealOrKeep } from './migration.ts'

/** A row of `servers`, as this migration leaves it. */
export interface ServerRow {
  id: string
  user_id: string | null
  name: string
  issuer: string | null
  revision: string
  settings: Bytes
}

type OldRow = Omit<ServerRow, 'settings'> & { url: string; secret: Bytes }

/** A server's URL may hold a key, so it joins the headers and the app in the sealed value. */
export const sealedServerUrls: Migration = async (db, types, changes, sealer, now) => {
  const { rows } = await sql<OldRow>`select * from servers`.execute(db)
  // PostgreSQL leaves a dropped column's values in the table's file, so the table is made anew.
  await db.schema.dropTable('servers').execute()
  await createServers(db, types, changes, sealer, now)
  await db.schema.alterTable('servers').dropColumn('url').execute()
  await db.schema.alterTable('servers').renameColumn('secret', 'settings').execute()

  for (const { id, user_id, name, issuer, revision, url, secret } of rows) {
    const settings = resealOrKeep(secret, () => {
      const opened = sealer.openBoundTo('servers.secret', [user_id, id, url], secret) as object
      return sealer.sealBoundTo('servers.settings', [user_id, id], { ...opened, url })
    })
    await sql`insert into servers (id, user_id, name, issuer, revision, settings)
      values (${sql.join([id, user_id, name, issuer, revision, settings])})`.execute(db)
  }
  // These cached tool lists may repeat a URL's key, and call unannotated tools writes.
  await db.deleteFrom('records').where('kind', '=', 'remote-tools').execute()
}
