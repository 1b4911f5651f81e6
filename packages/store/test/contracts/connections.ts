import { expect, it } from 'vitest'
import { ODD_TEXTS, race, ref, START, signIn } from '../samples.ts'

export function connectionContract(setUp) {
  const defaultsOf = async (connections) =>
    (await connections.list('ann')).filter((c) => c.isDefault).map((c) => c.account)

  it('makes the first account the default, for its user and integration only', async () => {
    const { connections } = await setUp()
    const work = await connections.save(ref('work'), signIn())
    const home = await connections.save(ref('home'), signIn({ secret: null }))
    expect(work).toStrictEqual({
      ...ref('work'),
      ...signIn(),
      status: 'connected',
      isDefault: true,
      revision: expect.any(String),
    })
    expect(home).toMatchObject({ isDefault: false, secret: null })
    expect(await connections.get('ann', 'desk')).toStrictEqual(work)
    expect(await connections.get('ann', 'desk', 'home')).toStrictEqual(home)
    expect(await connections.get('ann', 'desk', '')).toBeUndefined()
    expect(await connections.get('ann', 'mail')).toBeUndefined()
    expect((await connections.save(ref('x', { integration: 'mail' }), signIn())).isDefault).toBe(
      true,
    )
    expect((await connections.save(ref('x', { ownerId: 'bob' }), signIn())).isDefault).toBe(true)
  })

  it("keeps a connection out of another user's reach", async () => {
    const { connections } = await setUp()
    const saved = await connections.save(ref('work'), signIn())
    const asBob = ref('work', { ownerId: 'bob' })
    expect(await connections.get('bob', 'desk')).toBeUndefined()
    expect(await connections.get('bob', 'desk', 'work')).toBeUndefined()
    expect(await connections.list('bob')).toEqual([])
    expect(await connections.update(asBob, saved.revision, { secret: 'x' })).toBeUndefined()
    expect(await connections.setDefault(asBob)).toBe(false)
    expect(await connections.delete(asBob)).toBe(false)
    expect(await connections.get('ann', 'desk')).toEqual(saved)
  })

  it('lists in byte order, without secrets', async () => {
    const { connections } = await setUp()
    await connections.save(ref('A', { integration: 'mail' }), signIn())
    for (const account of ['é', 'a', 'Z']) await connections.save(ref(account), signIn())
    const listed = await connections.list('ann')
    expect(listed.map((c) => c.account)).toEqual(['Z', 'a', 'é', 'A'])
    for (const info of listed) expect(info).not.toHaveProperty('secret')
  })

  it("lists every user's connections to one integration, without secrets", async () => {
    const { connections } = await setUp()
    for (const other of [{}, { ownerId: 'bob' }, { integration: 'mail' }]) {
      await connections.save(ref('work', other), signIn())
    }
    const listed = await connections.listEveryones('desk')
    expect(listed.map((c) => c.ownerId).sort()).toEqual(['ann', 'bob'])
    for (const info of listed) expect(info).not.toHaveProperty('secret')
  })

  it('replaces on save, as connected, and leaves the default where it is', async () => {
    const { connections } = await setUp()
    const first = await connections.save(ref('work'), signIn())
    await connections.save(ref('home'), signIn())
    const dead = await connections.update(ref('work'), first.revision, {
      status: 'needs_reconnect',
    })
    const data = signIn({ kind: 'oauth2', secret: [1], config: {}, connectedAt: START + 1 })
    const again = await connections.save(ref('work'), data)
    await connections.save(ref('home'), signIn())
    expect(again).toEqual({ ...first, ...data, revision: again.revision })
    expect(new Set([first.revision, dead.revision, again.revision]).size).toBe(3)
    expect(await defaultsOf(connections)).toEqual(['work'])
  })

  it('updates only what is given', async () => {
    const { connections } = await setUp()
    let current = await connections.save(ref('work'), signIn())
    for (const change of [{ status: 'needs_reconnect' }, { secret: null }, { config: {} }, {}]) {
      const next = await connections.update(ref('work'), current.revision, change)
      expect(next).toEqual({ ...current, ...change, revision: next.revision })
      expect(next.revision).not.toBe(current.revision)
      current = next
    }
    expect(await connections.get('ann', 'desk')).toEqual(current)
  })

  it('lets one racer use a revision, and no late writer revive a connection', async () => {
    const { connections } = await setUp()
    const { revision } = await connections.save(ref('work'), signIn())
    const updates = await race(12, (i) => connections.update(ref('work'), revision, { secret: i }))
    const winners = updates.filter(Boolean)
    expect(winners).toEqual([await connections.get('ann', 'desk')])

    await connections.delete(ref('work'))
    expect(await connections.update(ref('work'), winners[0].revision, {})).toBeUndefined()
    expect(await connections.list('ann')).toEqual([])
  })

  it('moves the default on request, and to the oldest when it is deleted', async () => {
    const { connections } = await setUp()
    for (const [account, age] of Object.entries({ a: 1, b: 2, c: 9, d: 3 })) {
      await connections.save(ref(account), signIn({ connectedAt: START - age }))
    }
    expect(await connections.setDefault(ref('b'))).toBe(true)
    expect(await connections.setDefault(ref('missing'))).toBe(false)
    expect(await connections.delete(ref('d'))).toBe(true)
    expect(await defaultsOf(connections)).toEqual(['b'])
    expect(await connections.delete(ref('b'))).toBe(true)
    expect(await connections.delete(ref('b'))).toBe(false)
    expect(await defaultsOf(connections)).toEqual(['c'])
  })

  it('has exactly one default however saves, moves and deletes race', async () => {
    const { connections } = await setUp()
    await race(12, (i) => connections.save(ref(`a${i}`), signIn()))
    expect(await defaultsOf(connections)).toHaveLength(1)
    await race(12, (i) => connections.setDefault(ref(`a${i}`)))
    expect(await defaultsOf(connections)).toHaveLength(1)
    await race(11, (i) =>
      Promise.all([connections.setDefault(ref(`a${i}`)), connections.delete(ref(`a${i}`))]),
    )
    expect(await defaultsOf(connections)).toEqual(['a11'])
  })

  it('shares no object with its callers', async () => {
    const { connections } = await setUp()
    const data = signIn()
    const saved = await connections.save(ref('work'), data)
    const read = await connections.get('ann', 'desk')
    for (const held of [data, saved, read]) held.secret.token = 'changed'
    expect(await connections.get('ann', 'desk')).toMatchObject(signIn())
  })

  it('keeps odd text exact', async () => {
    const { connections } = await setUp()
    for (const text of ODD_TEXTS) {
      const data = signIn({ secret: text, config: { [text]: text } })
      expect(await connections.get('ann', text)).toBeUndefined()
      expect(await connections.get('ann', 'desk', text)).toBeUndefined()
      await connections.save(ref(text), data)
      expect(await connections.setDefault(ref(text))).toBe(true)
      expect(await connections.get('ann', 'desk')).toMatchObject({ account: text, ...data })
    }
  })
}
