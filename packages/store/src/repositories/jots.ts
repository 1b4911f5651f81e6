import type { Transaction } from 'kysely'
import { type Context, explainMissingUser } from '../context.ts'
import type { JotsTable, Tables } from '../schema.ts'
import type { Access } from '../values.ts'

export interface Jot {
  name: string
  userId: string
  access: Access
  passwordHash?: string
  /** New whenever the access or the password changes, which ends every pass. */
  accessId: string
  /** New with every write. */
  revision: string
  fileCount: number
  size: number
  updatedAt: number
}

export interface FileInfo {
  path: string
  size: number
}

export interface JotFile {
  path: string
  content: Uint8Array
}

export interface JotWrite {
  /** The revision that was read. Without one, the name must be free. */
  replaces?: string
  put: JotFile[]
  remove: string[]
}

export interface JotStore {
  get(name: string): Promise<Jot | undefined>
  /** By name. */
  list(userId: string): Promise<Jot[]>
  /** By path. */
  files(name: string): Promise<FileInfo[]>
  /**
   * Gives nothing if the jot's access has changed since `jot` was read, so that a visitor who was
   * admitted under the old access never gets a file that was written under the new.
   */
  read(jot: Pick<Jot, 'name' | 'accessId'>, path: string): Promise<Uint8Array | undefined>
  /** Writes the jot and its files at once. False, and nothing changes, if another write came first. */
  save(jot: Jot, write: JotWrite): Promise<boolean>
  /** False unless that user had such a jot. */
  delete(userId: string, name: string): Promise<boolean>
}

const toRow = (jot: Jot): JotsTable => ({
  name: jot.name,
  user_id: jot.userId,
  access: jot.access,
  password_hash: jot.passwordHash ?? null,
  access_id: jot.accessId,
  revision: jot.revision,
  file_count: jot.fileCount,
  size: jot.size,
  updated_at: jot.updatedAt,
})

const toJot = (row: JotsTable): Jot => ({
  name: row.name,
  userId: row.user_id,
  access: row.access,
  ...(row.password_hash !== null && { passwordHash: row.password_hash }),
  accessId: row.access_id,
  revision: row.revision,
  fileCount: row.file_count,
  size: row.size,
  updatedAt: row.updated_at,
})

/** Writes the jot's own row, which holds other writers off until the transaction ends. */
async function claim(trx: Transaction<Tables>, row: JotsTable, revision: string | undefined) {
  if (revision === undefined) {
    const inserted = await trx
      .insertInto('jots')
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirst()
      .catch(explainMissingUser)
    return inserted.numInsertedOrUpdatedRows === 1n
  }
  const updated = await trx
    .updateTable('jots')
    .set(row)
    .where((eb) => eb.and({ name: row.name, revision }))
    .executeTakeFirst()
  return updated.numUpdatedRows > 0
}

export function jotRepository({ db, sealer }: Context): JotStore {
  const jots = db.selectFrom('jots').selectAll()

  return {
    async get(name) {
      const row = await jots.where('name', '=', name).executeTakeFirst()
      return row && toJot(row)
    },

    async list(userId) {
      const rows = await jots.where('user_id', '=', userId).orderBy('name').execute()
      return rows.map(toJot)
    },

    files: (name) =>
      db
        .selectFrom('jot_files')
        .select(['path', 'size'])
        .where('jot', '=', name)
        .orderBy('path')
        .execute(),

    async read({ name, accessId }, path) {
      const row = await db
        .selectFrom('jot_files')
        .innerJoin('jots', 'jots.name', 'jot_files.jot')
        .select(['jots.user_id', 'jot', 'path', 'content'])
        .where((eb) => eb.and({ jot: name, path, access_id: accessId }))
        .executeTakeFirst()
      if (!row) return undefined
      return Buffer.from(sealer.open('jot_files.content', row, row.content) as string, 'base64')
    },

    save(jot, { replaces, put, remove }) {
      const rows = put.map(({ path, content }) => {
        const row = { jot: jot.name, path, user_id: jot.userId, size: content.length }
        const base64 = Buffer.from(content).toString('base64')
        return { ...row, content: sealer.seal('jot_files.content', row, base64) }
      })
      const outdated = [...remove, ...put.map(({ path }) => path)]

      return db.transaction().execute(async (trx) => {
        if (!(await claim(trx, toRow(jot), replaces))) return false
        if (outdated.length > 0) {
          const files = trx.deleteFrom('jot_files').where('jot', '=', jot.name)
          await files.where('path', 'in', outdated).execute()
        }
        if (rows.length > 0) await trx.insertInto('jot_files').values(rows).execute()
        return true
      })
    },

    async delete(userId, name) {
      const deleted = await db
        .deleteFrom('jots')
        .where((eb) => eb.and({ name, user_id: userId }))
        .executeTakeFirst()
      return deleted.numDeletedRows > 0
    },
  }
}
