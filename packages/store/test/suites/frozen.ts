import { existsSync, readFileSync } from 'node:fs'
import { sql } from 'kysely'
import { expect, it } from 'vitest'
import { inspectStore, reseal } from '../../src/index.ts'
import { open, rawEngine } from '../backends.ts'
import * as saved from '../frozen/contents.ts'
import { ANN, OTHER_KEY, user } from '../samples.ts'

const { id, name, revision, userId, ...spec } = saved.server
const SERVER = { id, name, revision, kind: 'mcp', owner: { user: userId }, spec }

/** `load` makes a database from a dump that the version with that migration wrote. */
export function frozenSuite(engine, load) {
  const thaw = (migration) =>
    load(readFileSync(new URL(`../frozen/${migration}.${engine}.sql`, import.meta.url), 'utf8'))
  const openThawed = (url) => open(url, { key: saved.KEY, now: () => saved.TIME })

  async function expectCore(store) {
    expect(await store.users.list()).toEqual([saved.user])
    expect(await store.keys.getByHash('hash-1')).toEqual(saved.apiKey)
    expect(await store.connections.get('ann', 'desk')).toMatchObject(saved.signIn)
    expect(await store.results.get('ann', 'r1', saved.TIME)).toBe(saved.result.text)
    expect(await store.records('links').get('hers')).toEqual({ a: 1 })
    expect(await store.records('settings').get('shared')).toBe('for all')
    expect(await store.leases.acquire('held', 1000)).toBeUndefined()
    await store.users.insert(user('bob'))
    expect(await store.users.list()).toEqual([saved.user, user('bob')])
  }

  it('opens one of the first schema, which an inspection leaves unmigrated', async () => {
    const url = await thaw('0001')
    const inspection = await inspectStore({ url, key: saved.KEY })
    expect(await inspection.openAll()).toMatchObject({ current: 4, damaged: [] })
    expect((await inspection.migrations()).pending).toContain('0002-grants')
    await inspection.close()

    const store = await openThawed(url)
    await expectCore(store)
    await store.definitions.insert(SERVER)
    expect(await store.definitions.list(ANN)).toEqual([SERVER])
  })

  it('opens one of schema 0007', async () => {
    const store = await openThawed(await thaw('0007'))
    await expectCore(store)
    expect(await store.grants.get('grant_1')).toEqual(saved.grant)
    expect(await store.definitions.list(ANN)).toEqual([SERVER])
    expect(await store.jots.get('page')).toEqual(saved.jot)
    expect(await store.jots.read(saved.jot, 'index.html')).toEqual(Buffer.from('hi'))
    expect(await store.activity.list({}, { limit: 9 })).toMatchObject([saved.call])
  })

  it("seals a server's URL that schema 0007 held in the clear, and rotates it", async () => {
    const url = await thaw('0007')
    const { db } = await rawEngine(url)
    async function inTheClear(table) {
      const files = [url, `${url}-wal`].filter(existsSync).map((it) => readFileSync(it, 'latin1'))
      const { rows } = await sql`select * from ${sql.table(table)}`.execute(db)
      return [JSON.stringify(rows), ...files].filter((it) => it.includes(saved.server.url)).length
    }
    // A write, so that SQLite's log holds the row too, as it does after a crash.
    await sql`update servers set issuer = 'https://id.example'`.execute(db)
    await sql`update servers set issuer = null`.execute(db)
    expect(await inTheClear('servers')).toBe(engine === 'sqlite' ? 3 : 1)
    const inspection = await inspectStore({ url, key: saved.KEY })
    expect(await inspection.openAll().finally(inspection.close)).toMatchObject({ damaged: [] })

    await openThawed(url)
    expect(await inTheClear('definitions')).toBe(0)
    await reseal({ url, key: OTHER_KEY, previousKeys: [saved.KEY] })
    const rotated = await open(url, { key: OTHER_KEY })
    expect(await rotated.definitions.list(ANN)).toEqual([SERVER])
  })

  it('opens one of schema 0007 whose server is damaged, and keeps that shut', async () => {
    const url = await thaw('0007')
    await sql`update servers set url = 'https://other.example/'`.execute((await rawEngine(url)).db)
    const store = await openThawed(url)
    await expectCore(store)
    await expect(store.definitions.list(ANN)).rejects.toMatchObject({ code: 'STORE_DAMAGED' })
  })
}
