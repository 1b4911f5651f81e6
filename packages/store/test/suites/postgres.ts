import { sql } from 'kysely'
import { expect, it, vi } from 'vitest'
import { WAIT_MS } from '../../src/engines/waits.ts'
import { open, rawEngine } from '../backends.ts'
import { user } from '../samples.ts'

export function postgresSuite({ setUp, restart }) {
  it('reports a restart, fails while it lasts, and recovers', async () => {
    const { url } = await setUp()
    const onError = vi.fn()
    const store = await open(url, { onError })
    await store.users.get('ann')
    await restart(async () => {
      await expect(store.ping()).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' })
      await expect(store.users.get('ann')).rejects.toMatchObject({
        code: 'STORE_UNAVAILABLE',
        message: expect.not.stringContaining('127.0.0.1'),
      })
      await expect(open(url)).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' })
    })
    expect(onError).toHaveBeenCalled()
    expect(await store.users.get('ann')).toEqual(user('ann'))
  })

  it('survives losing a connection in the middle of a transaction', async () => {
    const { db, users } = await setUp()
    const interrupted = db.transaction().execute(async (trx) => {
      await trx.deleteFrom('users').execute()
      await restart()
    })
    await expect(interrupted).rejects.toThrow()
    expect(await db.selectFrom('users').select('id').execute()).toHaveLength(2)
    expect(await users.get('ann')).toEqual(user('ann'))
  })

  it('gives up on a statement that waits for a lock, but not on one that is at work', async () => {
    const { url, db, users } = await setUp()
    const slow = await rawEngine(url)
    slow.serve()
    const working = sql`select pg_sleep(${WAIT_MS / 1000 + 0.5})`.execute(slow.db)
    await db.transaction().execute(async (trx) => {
      await sql`lock table users`.execute(trx)
      await expect(users.list()).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' })
    })
    expect((await working).rows).toHaveLength(1)
    expect(await users.list()).toHaveLength(2)
  })

  it('leaves no statement that it gave up on waiting in the server', async () => {
    const { url, db, users } = await setUp()
    const observer = await rawEngine(url)
    const locks = sql`select from pg_locks where not granted`
    const waiting = async () => (await locks.execute(observer.db)).rows.length
    await db.transaction().execute(async (trx) => {
      await sql`lock table users`.execute(trx)
      const refused = users.insert(user('cy')).catch((error) => error.code)
      await expect.poll(waiting).toBe(1)
      expect(await refused).toBe('STORE_UNAVAILABLE')
      await expect.poll(waiting).toBe(0)
    })
    expect(await users.list()).toHaveLength(2)
  })

  it('names a database that takes no writes, and still reads it', async () => {
    const url = new URL((await setUp()).url)
    url.searchParams.set('options', '-c default_transaction_read_only=on')
    const { db } = await rawEngine(url.href)
    await expect(db.deleteFrom('users').execute()).rejects.toMatchObject({
      code: 'STORE_READ_ONLY',
    })
    expect(await db.selectFrom('users').select('id').execute()).toHaveLength(2)
  })

  it('says that a password was refused without repeating it', async () => {
    const url = new URL((await setUp()).url)
    url.password = 'hunter2'
    const error = await open(url.href).catch((error) => error)
    expect(error.code).toBe('STORE_UNAVAILABLE')
    expect(error.message).toContain('password authentication failed')
    expect(error.message).not.toContain('hunter2')
  })

  it('returns a bigint as a number', async () => {
    const { db } = await setUp()
    expect((await sql`select count(*) as n from users`.execute(db)).rows).toEqual([{ n: 2 }])
  })

  it("sorts every text column by bytes, whatever the server's locale", async () => {
    const { db } = await setUp()
    const { rows } = await sql`
      select distinct collation_name from information_schema.columns
      where table_schema = 'public' and data_type = 'text'`.execute(db)
    expect(rows).toEqual([{ collation_name: 'C' }])
  })
}
