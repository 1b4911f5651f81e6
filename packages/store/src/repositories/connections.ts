import { randomId } from '@workbench/common'
import { type Kysely, sql } from 'kysely'
import { type Context, explainMissingUser } from '../context.ts'
import type { ConnectionsTable, Tables } from '../schema.ts'
import { type Flag, flag } from '../values.ts'

export interface ConnectionRef {
  /** The person who signed in. A call's own user is its `Caller`. */
  ownerId: string
  /** The definition's id. */
  integration: string
  account: string
}

/** A connection without its secret. */
export interface ConnectionInfo extends ConnectionRef {
  /** How it was made, such as `apikey` or `oauth2`. It decides the shape of `secret`. */
  kind: string
  config: Record<string, string>
  status: 'connected' | 'needs_reconnect'
  isDefault: boolean
  /** Random, and new on every `save` and `update`. */
  revision: string
  /** When it was last saved, that is, signed in. */
  connectedAt: number
}

export interface Connection extends ConnectionInfo {
  /** Any JSON. A store that persists it seals it. */
  secret: unknown
}

export interface ConnectionStore {
  /** With no `account`, the default one. */
  get(ownerId: string, integration: string, account?: string): Promise<Connection | undefined>
  /** By integration, then account. */
  list(ownerId: string): Promise<ConnectionInfo[]>
  /** Every user's connections to one integration, in no order. */
  listEveryones(integration: string): Promise<ConnectionInfo[]>
  /** Creates or replaces it, as `connected`. An integration's first account becomes its default. */
  save(
    ref: ConnectionRef,
    data: Pick<Connection, 'kind' | 'secret' | 'config' | 'connectedAt'>,
  ): Promise<Connection>
  /** Applies only while `revision` is current, so a late writer overwrites and revives nothing. */
  update(
    ref: ConnectionRef,
    revision: string,
    change: Partial<Pick<Connection, 'secret' | 'config' | 'status'>>,
  ): Promise<Connection | undefined>
  /** False when there is no such account. */
  setDefault(ref: ConnectionRef): Promise<boolean>
  /** When the default goes, the account that was connected longest ago takes its place. */
  delete(ref: ConnectionRef): Promise<boolean>
}

const KEY_COLUMNS = ['user_id', 'integration', 'account'] as const

export function connectionRepository({ db, sealer, lookup }: Context): ConnectionStore {
  const infos = db
    .selectFrom('connections')
    .select([...KEY_COLUMNS, 'kind', 'config', 'status', 'is_default', 'revision', 'connected_at'])
  const accounts = (ownerId: string, integration: string) =>
    infos.select('secret').where('user_id', '=', ownerId).where('integration', '=', integration)
  const byAccount = lookup((ownerId: string, integration: string, account: string) =>
    accounts(ownerId, integration).where('account', '=', account),
  )
  // A literal, so that the planner can use the partial index.
  const byDefault = lookup((ownerId: string, integration: string) =>
    accounts(ownerId, integration).where('is_default', '=', sql.lit<Flag>(1)),
  )

  const seal = (ref: ConnectionRef, secret: unknown) =>
    sealer.seal('connections.secret', keyOf(ref), secret)

  function toConnection(row: ConnectionsTable): Connection {
    return { ...toInfo(row), secret: sealer.open('connections.secret', row, row.secret) }
  }

  /** Changes that can move a default take turns, on the lock of their user's row. */
  function inTurn<T>({ ownerId }: ConnectionRef, work: (trx: Kysely<Tables>) => Promise<T>) {
    return db.transaction().execute(async (trx) => {
      await trx.updateTable('users').set('id', ownerId).where('id', '=', ownerId).execute()
      return work(trx)
    })
  }

  return {
    async get(ownerId, integration, account) {
      const row = await (account === undefined
        ? byDefault(ownerId, integration)
        : byAccount(ownerId, integration, account))
      return row && toConnection(row)
    },

    async list(ownerId) {
      const owned = infos.where('user_id', '=', ownerId)
      return (await owned.orderBy('integration').orderBy('account').execute()).map(toInfo)
    },

    async listEveryones(integration) {
      return (await infos.where('integration', '=', integration).execute()).map(toInfo)
    },

    async save(ref, { kind, secret, config, connectedAt }) {
      const data = {
        kind,
        config: JSON.stringify(config),
        status: 'connected' as const,
        revision: randomId('rev'),
        connected_at: connectedAt,
        secret: seal(ref, secret),
      }
      const row = await inTurn(ref, async (trx) => {
        const isFirst = (await oldestAccount(trx, ref)) === undefined
        return trx
          .insertInto('connections')
          .values({ ...keyOf(ref), ...data, is_default: flag(isFirst) })
          .onConflict((conflict) => conflict.columns(KEY_COLUMNS).doUpdateSet(data))
          .returningAll()
          .executeTakeFirstOrThrow()
      }).catch(explainMissingUser)
      return toConnection(row)
    },

    async update(ref, revision, { secret, config, status }) {
      const row = await db
        .updateTable('connections')
        .set({
          secret: secret === undefined ? undefined : seal(ref, secret),
          config: config && JSON.stringify(config),
          status,
          revision: randomId('rev'),
        })
        .where(({ and }) => and({ ...keyOf(ref), revision }))
        .returningAll()
        .executeTakeFirst()
      return row && toConnection(row)
    },

    setDefault: (ref) =>
      inTurn(ref, async (trx) => {
        const target = await trx
          .selectFrom('connections')
          .select('account')
          .where(({ and }) => and(keyOf(ref)))
          .executeTakeFirst()
        if (target) await moveDefault(trx, ref)
        return target !== undefined
      }),

    delete: (ref) =>
      inTurn(ref, async (trx) => {
        const removed = await trx
          .deleteFrom('connections')
          .where(({ and }) => and(keyOf(ref)))
          .returning('is_default')
          .executeTakeFirst()
        const heir = removed?.is_default === 1 && (await oldestAccount(trx, ref))
        if (heir) await moveDefault(trx, { ...ref, account: heir.account })
        return removed !== undefined
      }),
  }
}

function keyOf({ ownerId, integration, account }: ConnectionRef) {
  return { user_id: ownerId, integration, account }
}

function oldestAccount(db: Kysely<Tables>, { ownerId, integration }: ConnectionRef) {
  return db
    .selectFrom('connections')
    .select('account')
    .where(({ and }) => and({ user_id: ownerId, integration }))
    .orderBy('connected_at')
    .orderBy('account')
    .limit(1)
    .executeTakeFirst()
}

async function moveDefault(db: Kysely<Tables>, { ownerId, integration, account }: ConnectionRef) {
  const accounts = db
    .updateTable('connections')
    .where(({ and }) => and({ user_id: ownerId, integration }))
  // Two steps, because the unique index is checked row by row.
  await accounts.set('is_default', 0).where('is_default', '=', 1).execute()
  await accounts.set('is_default', 1).where('account', '=', account).execute()
}

function toInfo(row: Omit<ConnectionsTable, 'secret'>): ConnectionInfo {
  return {
    ownerId: row.user_id,
    integration: row.integration,
    account: row.account,
    kind: row.kind,
    config: JSON.parse(row.config),
    status: row.status,
    isDefault: row.is_default === 1,
    revision: row.revision,
    connectedAt: row.connected_at,
  }
}
