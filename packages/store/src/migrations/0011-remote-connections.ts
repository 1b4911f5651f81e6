import { codeOf, randomId } from '@workbench/common'
import type { RecordsTable } from '../schema.ts'
import { digest } from '../values.ts'
import { type Migration, resealOrKeep } from './migration.ts'

interface OldSignIn {
  dead: boolean
  at: number
  revision: string
  refresh?: string
  expiresAt?: number
}

/** Each person's one sign-in to a remote server was a record. It becomes their default account. */
export const remoteConnections: Migration = async (db, _types, _changes, sealer) => {
  const recordsOf = (kind: string) =>
    db.selectFrom('records').selectAll().where('kind', '=', kind).execute()
  const open = (row: RecordsTable) => sealer.open('records.value', row, row.value)

  /** Nothing for a damaged one. Its tokens are already lost, and its user signs in again. */
  function openSignIn(row: RecordsTable) {
    try {
      return open(row) as OldSignIn
    } catch (error) {
      if (codeOf(error) === 'STORE_DAMAGED') return undefined
      throw error
    }
  }

  const servers = await db
    .selectFrom('definitions')
    .select(['id', 'name', 'user_id'])
    .where('kind', '=', 'mcp')
    .execute()
  for (const row of await recordsOf('mcp-signins')) {
    const { user_id } = row
    // A record's id is a digest, so its server is found by trying those that its user had.
    const server = servers.find(
      ({ id, name, user_id: owner }) =>
        (owner ?? user_id) === user_id &&
        digest(JSON.stringify([`${user_id}/${id}`, name])) === row.id,
    )
    const old = openSignIn(row)
    if (!server || !user_id || !old) continue
    const { dead, at, revision: _revision, ...secret } = old
    const expiresAt = secret.refresh ? undefined : secret.expiresAt
    const key = { user_id, integration: server.id, account: 'default' }
    await db
      .insertInto('connections')
      .values({
        ...key,
        kind: 'remote',
        config: JSON.stringify(expiresAt ? { expiresAt: String(expiresAt) } : {}),
        status: dead ? 'needs_reconnect' : 'connected',
        is_default: 1,
        revision: randomId('rev'),
        connected_at: at,
        secret: sealer.seal('connections.secret', key, secret),
      })
      .execute()
  }

  // What each person's requests have shown of a server keeps its meaning, under plainer names.
  for (const row of await recordsOf('server-findings')) {
    const moved = { ...row, kind: 'server-state' }
    const value = resealOrKeep(row.value, () => {
      const { access, ...state } = open(row) as { access?: 'open' | 'sign_in' }
      const needsSignIn = access && access === 'sign_in'
      return sealer.seal('records.value', moved, { ...state, needsSignIn })
    })
    await db
      .insertInto('records')
      .values({ ...moved, value })
      .execute()
  }
  await db.deleteFrom('records').where('kind', 'in', ['mcp-signins', 'server-findings']).execute()
}
