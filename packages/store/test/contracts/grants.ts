import { expect, it } from 'vitest'
import { grant, ODD_TEXTS, race, START } from '../samples.ts'

export function grantContract(setUp) {
  it('finds a grant by its id, with or without a last use', async () => {
    const { grants } = await setUp()
    const policy = { integrations: ['desk'], effects: { write: 'deny' } }
    const full = grant('full', { policy, lastUsedAt: 0, audience: '/mcp/notes' })
    await grants.insert(full)
    await grants.insert(grant('bare'))
    expect(await grants.get('full')).toStrictEqual(full)
    expect(await grants.get('bare')).toStrictEqual(grant('bare'))
    expect(await grants.get('FULL')).toBeUndefined()
  })

  it("lists one user's grants, oldest first", async () => {
    const { grants } = await setUp()
    await grants.insert(grant('z'))
    await grants.insert(grant('b', { userId: 'bob' }))
    await grants.insert(grant('a'))
    await grants.insert(grant('old', { createdAt: START - 1 }))
    expect((await grants.list('ann')).map(({ id }) => id)).toEqual(['old', 'z', 'a'])
    expect(await grants.list('')).toEqual([])
  })

  it('touches and extends one grant, and never brings one back', async () => {
    const { grants } = await setUp()
    await grants.insert(grant('a'))
    await grants.insert(grant('b'))
    await grants.touch('a', START + 5)
    await grants.touch('gone', START + 6)
    expect(await grants.extend('a', START + 9000)).toBe(true)
    expect(await grants.extend('gone', START + 9000)).toBe(false)
    expect(await grants.list('ann')).toEqual([
      grant('a', { lastUsedAt: START + 5, expiresAt: START + 9000 }),
      grant('b'),
    ])
  })

  it('changes only what is given, and not for another user', async () => {
    const { grants } = await setUp()
    const policy = { tools: { desk: { desk_purge: 'ask' } } }
    await grants.insert(grant('a'))
    await grants.insert(grant('b'))
    expect(await grants.update('a', 'bob', { name: 'Taken' })).toBeUndefined()
    expect(await grants.update('a', 'ann', {})).toStrictEqual(grant('a'))
    expect(await grants.update('a', 'ann', { policy })).toStrictEqual(grant('a', { policy }))
    await grants.update('a', 'ann', { name: 'New' })
    expect(await grants.list('ann')).toStrictEqual([
      grant('a', { name: 'New', policy }),
      grant('b'),
    ])
  })

  it('deletes a grant once, and not for another user', async () => {
    const { grants } = await setUp()
    await grants.insert(grant('a'))
    await grants.insert(grant('b'))
    expect(await grants.delete('a', 'bob')).toBe(false)
    expect((await race(4, () => grants.delete('a', 'ann'))).filter(Boolean)).toHaveLength(1)
    expect(await grants.list('ann')).toEqual([grant('b')])
  })

  it('keeps odd text exact', async () => {
    const { grants } = await setUp()
    for (const text of ODD_TEXTS) {
      const odd = grant(text, { name: text, clientId: text, redirectHost: text })
      expect(await grants.delete(text, 'ann')).toBe(false)
      await grants.insert(odd)
      expect(await grants.get(text)).toEqual(odd)
    }
  })
}
