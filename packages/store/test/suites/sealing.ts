import { expect, it } from 'vitest'
import { SEALED_COLUMNS } from '../../src/schema.ts'
import { open } from '../backends.ts'
import { readWhole, result } from '../contracts/results.ts'
import { ANN, definition, KEY, OTHER_KEY, ref, signIn, user } from '../samples.ts'

export function sealingSuite({ createUrl, setUp }) {
  const damaged = { code: 'STORE_DAMAGED' }

  it('lists every binary column as sealed', async () => {
    const { db } = await setUp()
    const binary = (await db.introspection.getTables()).flatMap(({ name, columns }) =>
      columns.filter((c) => /blob|bytea/i.test(c.dataType)).map((c) => `${name}.${c.name}`),
    )
    expect(binary.sort()).toEqual(Object.keys(SEALED_COLUMNS).sort())
  })

  it('stores no secret, result, record or record id in the clear', async () => {
    const { db, connections, results, records, definitions } = await setUp()
    const app = { clientId: 'app', clientSecret: 'hunter2' }
    await definitions.insert(definition('a', { spec: { app, url: 'https://mcp.example/hunter2' } }))
    await connections.save(ref('work'), signIn({ secret: 'hunter2', config: { a: 'visible' } }))
    await results.put(result({ text: 'hunter2' }))
    await records('links').put('hunter2', 'hunter2')
    let dump = ''
    for (const table of ['connections', 'result_chunks', 'records', 'definitions']) {
      const [row] = await db.selectFrom(table).selectAll().execute()
      for (const value of Object.values(row)) {
        dump += value instanceof Object ? Buffer.from(value).toString('latin1') : value
      }
    }
    expect(dump).toContain('visible')
    expect(dump).not.toContain('hunter2')
  })

  it.each([
    ['user', { user_id: 'bob' }, ['bob', 'desk', 'work']],
    ['integration', { integration: 'mail' }, ['ann', 'mail', 'work']],
    ['account', { account: 'home' }, ['ann', 'desk', 'home']],
  ])('does not open a connection moved to another %s', async (_, move, address) => {
    const { db, connections } = await setUp()
    await connections.save(ref('work'), signIn())
    await db.updateTable('connections').set(move).execute()
    await expect(connections.get(...address)).rejects.toMatchObject(damaged)

    const back = { user_id: 'ann', integration: 'desk', account: 'work' }
    await db.updateTable('connections').set(back).execute()
    expect(await connections.get('ann', 'desk')).toMatchObject(signIn())
  })

  it('does not open a result or a record moved to another user or kind', async () => {
    const { db, results, records } = await setUp()
    await results.put(result())
    await results.put(result({ userId: 'bob' }))
    await db.deleteFrom('result_chunks').where('user_id', '=', 'bob').execute()
    await db.updateTable('result_chunks').set({ user_id: 'bob' }).execute()
    await expect(readWhole(results, 'bob', 'r')).rejects.toMatchObject(damaged)

    await records('links').put('x', 1, { userId: 'ann' })
    await db.updateTable('records').set({ user_id: 'bob' }).execute()
    await expect(records('links').get('x')).rejects.toMatchObject(damaged)
    await db.updateTable('records').set({ user_id: 'ann', kind: 'other' }).execute()
    await expect(records('other').get('x')).rejects.toMatchObject(damaged)
  })

  it.each([{ user_id: 'bob' }, { user_id: null }, { id: 'other' }, { kind: 'other' }])(
    "does not open a definition's spec after the change %o",
    async (change) => {
      const { db, definitions } = await setUp()
      await definitions.insert(definition('a', { owner: ANN }))
      expect(await definitions.list(ANN)).toHaveLength(1)
      await db.updateTable('definitions').set(change).execute()
      await expect(
        definitions.list(change.user_id === null ? 'everyone' : { user: change.user_id ?? 'ann' }),
      ).rejects.toMatchObject(damaged)
    },
  )

  it('needs a previous key for as long as something is sealed with it', async () => {
    const url = await createUrl()
    const before = await open(url)
    await before.users.insert(user('ann'))
    await before.connections.save(ref('work'), signIn())

    const during = await open(url, { key: OTHER_KEY, previousKeys: [KEY] })
    expect(await during.connections.get('ann', 'desk')).toMatchObject(signIn())
    const wrongKey = { code: 'STORE_WRONG_KEY', message: expect.stringContaining('connections') }
    await expect(open(url, { key: OTHER_KEY })).rejects.toMatchObject(wrongKey)

    await during.connections.save(ref('work'), signIn())
    const after = await open(url, { key: OTHER_KEY })
    expect(await after.connections.get('ann', 'desk')).toMatchObject(signIn())
    await expect(open(url)).rejects.toMatchObject(wrongKey)
    await expect(before.connections.get('ann', 'desk')).rejects.toMatchObject(wrongKey)
  })
}
