import { expect, it } from 'vitest'
import { race, server } from '../samples.ts'

export function serverContract(setUp) {
  const idsFor = async (servers, userId) => (await servers.list(userId)).map(({ id }) => id)

  it('gives back what was stored', async () => {
    const { servers } = await setUp()
    const plain = server('a', { headers: {} })
    const app = { clientId: 'app', clientSecret: 's3cret' }
    const full = server('b', { userId: 'ann', issuer: 'https://id.example', app })
    for (const each of [full, plain]) await servers.insert(each)
    expect(await servers.list('ann')).toEqual([plain, full])
  })

  it("lists everyone's servers and the user's own, by name", async () => {
    const { servers } = await setUp()
    await servers.insert(server('c'))
    await servers.insert(server('b', { userId: 'bob' }))
    await servers.insert(server('a', { userId: 'ann' }))
    expect(await idsFor(servers, 'ann')).toEqual(['a', 'c'])
    expect(await idsFor(servers, 'bob')).toEqual(['b', 'c'])
    expect(await idsFor(servers)).toEqual(['c'])
  })

  it('gives a name once to each owner, everyone included', async () => {
    const { servers } = await setUp()
    for (const userId of ['ann', undefined, 'bob']) {
      const insert = (index) => servers.insert(server(`${userId}${index}`, { name: 'x', userId }))
      expect((await race(5, insert)).filter(Boolean), userId).toHaveLength(1)
    }
  })

  it('replaces a server only as it was read, and keeps its name and owner', async () => {
    const { servers } = await setUp()
    const before = server('a', { userId: 'ann', issuer: 'https://id.example' })
    await servers.insert(before)
    const after = server('b', { url: 'https://new.example/', headers: {}, revision: 'r2' })
    expect(await servers.replace({ ...before, revision: 'r0' }, after)).toBe(false)
    expect(await servers.list('ann')).toEqual([before])
    expect(await servers.replace(before, after)).toBe(true)
    expect(await servers.replace(before, after)).toBe(false)
    expect(await servers.list('ann')).toEqual([{ ...after, name: 'a', userId: 'ann' }])
  })

  it('deletes one server', async () => {
    const { servers } = await setUp()
    for (const id of ['a', 'b']) await servers.insert(server(id))
    expect([await servers.delete('a'), await servers.delete('a')]).toEqual([true, false])
    expect(await idsFor(servers)).toEqual(['b'])
  })
}
