import { readFileSync } from 'node:fs'
import { sql } from 'kysely'
import { expect, it } from 'vitest'
import { MIGRATIONS } from '../../src/migrations/index.ts'
import { createSealer } from '../../src/sealing/sealer.ts'
import { upgrade } from '../../src/upgrade.ts'
import { open, rawEngine } from '../backends.ts'
import { KEY, OTHER_KEY, race, user } from '../samples.ts'

export function openingSuite({ createUrl, setUp }) {
  const addNotes = (db) => sql`create table notes (id integer)`.execute(db)
  const NEXT_VERSION = { ...MIGRATIONS, '9999-notes': addNotes }
  const tablesOf = async (db) => (await db.introspection.getTables()).map((table) => table.name)

  async function existingDatabase() {
    const url = await createUrl()
    const store = await open(url)
    return { url, store, engine: await rawEngine(url) }
  }

  it('refuses a wrong key before any migration, which the right key runs', async () => {
    const { url, engine } = await existingDatabase()
    const wrongKey = { code: 'STORE_WRONG_KEY' }
    await expect(open(url, { key: OTHER_KEY })).rejects.toMatchObject(wrongKey)
    const refused = upgrade(engine, createSealer(OTHER_KEY, []), NEXT_VERSION)
    await expect(refused).rejects.toMatchObject(wrongKey)
    expect(await tablesOf(engine.db)).not.toContain('notes')
    expect(await engine.db.selectFrom('sealing_keys').selectAll().execute()).toHaveLength(1)

    await upgrade(engine, createSealer(KEY, []), NEXT_VERSION)
    expect(await tablesOf(engine.db)).toContain('notes')
  })

  it('refuses a database from a newer version', async () => {
    const { url, engine } = await existingDatabase()
    await upgrade(engine, createSealer(KEY, []), NEXT_VERSION)
    await expect(open(url)).rejects.toMatchObject({
      code: 'STORE_TOO_NEW',
      message: expect.stringContaining('9999-notes'),
    })
  })

  it('undoes the whole upgrade when one migration fails', async () => {
    const engine = await rawEngine(await createUrl())
    const failing = { ...NEXT_VERSION, '9999-again': addNotes }
    await expect(upgrade(engine, createSealer(KEY, []), failing)).rejects.toThrow(/already exists/)
    expect(await tablesOf(engine.db)).toEqual([])
  })

  it('keeps its lookups working after a newer replica adds a column', async () => {
    const { store, engine } = await existingDatabase()
    await store.users.insert(user('ann'))
    await store.users.get('ann')
    await sql`alter table users add column nickname text`.execute(engine.db)
    expect(await store.users.get('ann')).toStrictEqual(user('ann'))
  })

  it('opens a new database several times at once in one process', async () => {
    const url = await createUrl()
    const stores = await race(4, () => open(url))
    await race(4, (i) => stores[i].users.insert(user(`u${i}`)))
    expect(await stores[0].users.list()).toHaveLength(4)
  })

  it('answers until it is closed', async () => {
    const store = await setUp()
    await store.ping()
    await store.close()
    await expect(store.ping()).rejects.toThrow()
    await expect(store.users.get('ann')).rejects.toThrow()
  })

  it('has every table in the README', async () => {
    const { db } = await setUp()
    const readme = readFileSync(new URL('../../README.md', import.meta.url), 'utf8')
    const documented = [...readme.matchAll(/^\| `([a-z_]+)` +\|/gm)].map((match) => match[1])
    expect(documented).toEqual(expect.arrayContaining(await tablesOf(db)))
  })
}
