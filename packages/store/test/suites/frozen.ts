import { existsSync, readFileSync, statSync } from 'node:fs'
import { sql } from 'kysely'
import { expect, it } from 'vitest'
import { inspectStore, reseal } from '../../src/index.ts'
import { createSealer } from '../../src/sealing/sealer.ts'
import { open, rawEngine } from '../backends.ts'
import { readWhole } from '../contracts/results.ts'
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
    expect(await readWhole(store.results, 'ann', 'r1', saved.TIME)).toBe(saved.result.text)
    expect(await store.records('links').get('hers')).toEqual({ a: 1 })
    expect(await store.records('settings').get('shared')).toBe('for all')
    expect(await store.leases.acquire('held', 1000)).toBeUndefined()
    await store.users.insert(user('bob'))
    expect(await store.users.list()).toEqual([saved.user, user('bob')])
  }

  it('opens one of the first schema, which an inspection leaves unmigrated', async () => {
    const url = await thaw('0001')
    const inspection = await inspectStore({ url, key: saved.KEY })
    expect(await inspection.openAll()).toMatchObject({ current: 3, damaged: [] })
    expect((await inspection.migrations()).pending).toContain('0002-grants')
    await inspection.close()

    const store = await openThawed(url)
    await expectCore(store)
    await store.definitions.insert(SERVER)
    expect(await store.definitions.list(ANN)).toEqual([SERVER])
  })

  it("keeps schema 0007's long results whole, and gives back the space of those that expired", async () => {
    const url = await thaw('0007')
    const { db } = await rawEngine(url)
    const text = 'é😀"'.repeat(300_000)
    async function putWhole(id, expiresAt, sealedFor = id) {
      const sealed = createSealer(saved.KEY, []).sealBoundTo(
        'results.text',
        ['ann', sealedFor],
        text,
      )
      await sql`insert into results values ('ann', ${id}, ${expiresAt}, ${sealed})`.execute(db)
    }
    await putWhole('long', saved.TIME + 1)
    await putWhole('expired', saved.TIME)
    await putWhole('damaged', saved.TIME + 1, 'another')

    let time = saved.TIME
    const store = await open(url, { key: saved.KEY, now: () => time })
    expect((await readWhole(store.results, 'ann', 'long', time)) === text).toBe(true)
    expect(await readWhole(store.results, 'ann', 'damaged', time)).toBeUndefined()
    expect((await store.results.usage('ann', 0)).user).toBe(2_100_013)

    async function megabytes() {
      if (engine === 'sqlite') return (statSync(url).size + statSync(`${url}-wal`).size) / 1e6
      const { rows } = await sql`select pg_total_relation_size('result_chunks') as size`.execute(db)
      return rows[0].size / 1e6
    }
    expect(await megabytes()).toBeGreaterThan(2)
    expect(await megabytes()).toBeLessThan(4)
    time += 60_000
    await store.sweep()
    // PostgreSQL keeps deleted rows while a transaction that is older may need them.
    await expect.poll(() => store.sweep().then(megabytes)).toBeLessThan(0.5)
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
