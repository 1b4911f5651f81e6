import { expect, it } from 'vitest'
import { apiKey, ODD_TEXTS, race, START } from '../samples.ts'

export function keyContract(setUp) {
  it('finds a key by its hash, with or without the optional fields', async () => {
    const { keys } = await setUp()
    const policy = { integrations: ['desk'], effects: { write: 'deny' } }
    const full = apiKey('full', { policy, lastUsedAt: 0, expiresAt: START + 0.5 })
    await keys.insert(full)
    await keys.insert(apiKey('bare'))
    expect(await keys.getByHash('hash-full')).toStrictEqual(full)
    expect(await keys.getByHash('hash-bare')).toStrictEqual(apiKey('bare'))
    expect(await keys.getByHash('HASH-FULL')).toBeUndefined()
  })

  it("lists one user's keys or everyone's, oldest first", async () => {
    const { keys } = await setUp()
    await keys.insert(apiKey('z'))
    await keys.insert(apiKey('b', { userId: 'bob' }))
    await keys.insert(apiKey('old', { createdAt: START - 1 }))
    const ids = async (userId) => (await keys.list(userId)).map((key) => key.id)
    expect(await ids('ann')).toEqual(['old', 'z'])
    expect(await ids()).toEqual(['old', 'z', 'b'])
    expect(await ids('')).toEqual([])
  })

  it('records the last use of one key', async () => {
    const { keys } = await setUp()
    await keys.insert(apiKey('a'))
    await keys.insert(apiKey('b'))
    await keys.touch('a', START + 5)
    await keys.touch('gone', START + 6)
    expect(await keys.list()).toEqual([apiKey('a', { lastUsedAt: START + 5 }), apiKey('b')])
  })

  it('changes only what is given, and not for another user', async () => {
    const { keys } = await setUp()
    const policy = { tools: { desk: { desk_purge: 'ask' } } }
    await keys.insert(apiKey('a', { expiresAt: START + 9 }))
    await keys.insert(apiKey('b'))
    expect(await keys.update('a', 'bob', { name: 'Taken' })).toBeUndefined()
    expect(await keys.update('a', 'ann', {})).toStrictEqual(apiKey('a', { expiresAt: START + 9 }))
    expect(await keys.update('a', 'ann', { policy, expiresAt: START + 10 })).toStrictEqual(
      apiKey('a', { policy, expiresAt: START + 10 }),
    )
    await keys.update('a', 'ann', { name: 'New', expiresAt: null })
    expect(await keys.list()).toStrictEqual([apiKey('a', { name: 'New', policy }), apiKey('b')])
  })

  it('deletes a key once, and not for another user', async () => {
    const { keys } = await setUp()
    await keys.insert(apiKey('a'))
    await keys.insert(apiKey('b'))
    expect(await keys.delete('a', 'bob')).toBe(false)
    expect(await keys.delete('a', '')).toBe(false)
    expect((await race(4, () => keys.delete('a', 'ann'))).filter(Boolean)).toHaveLength(1)
    expect(await keys.getByHash('hash-a')).toBeUndefined()
    expect(await keys.delete('b')).toBe(true)
  })

  it('keeps odd text exact', async () => {
    const { keys } = await setUp()
    for (const text of ODD_TEXTS) {
      const key = apiKey(text, { name: text, hash: text })
      expect(await keys.getByHash(text)).toBeUndefined()
      expect(await keys.delete(text)).toBe(false)
      await keys.insert(key)
      expect(await keys.getByHash(text)).toEqual(key)
    }
  })
}
