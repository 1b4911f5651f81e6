import { sql } from 'kysely'
import { expect, it, vi } from 'vitest'
import { open } from '../backends.ts'
import { user } from '../samples.ts'

export function postgresSuite({ setUp, restart }) {
  it('reports a restart, fails while it lasts, and recovers', async () => {
    const { url } = await setUp()
    const onError = vi.fn()
    const store = await open(url, { onError })
    await store.users.get('ann')
    await restart(async () => {
      await expect(store.ping()).rejects.toThrow()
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
