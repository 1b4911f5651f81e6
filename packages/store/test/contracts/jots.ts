import { expect, it } from 'vitest'
import { jot, jotFiles, race } from '../samples.ts'

export function jotContract(setUp) {
  const textOf = async (jots, from, path) => (await jots.read(from, path))?.toString()

  it('gives back what was stored, byte for byte', async () => {
    const { jots } = await setUp()
    const locked = jot('a-b', { access: 'password', passwordHash: 'hash' })
    const bytes = Buffer.from([0, 255, 128, 10])
    await jots.save(jot('aa'), jotFiles({}))
    await jots.save(locked, jotFiles({ 'é.bin': bytes, 'b/empty': '', Z: 'z' }))
    await jots.save(jot('bobs', { userId: 'bob' }), jotFiles({ other: 'x' }))
    expect(await jots.get('a-b')).toEqual(locked)
    expect(await jots.list('ann')).toEqual([locked, jot('aa')])
    expect(await jots.files('a-b')).toEqual([
      { path: 'Z', size: 1 },
      { path: 'b/empty', size: 0 },
      { path: 'é.bin', size: 4 },
    ])
    expect(await jots.read(locked, 'é.bin')).toEqual(bytes)
    expect(await textOf(jots, locked, 'b/empty')).toBe('')
    expect(await jots.read(locked, 'other')).toBeUndefined()
  })

  it('gives a name to one of those who race for it', async () => {
    const { jots } = await setUp()
    const won = await race(5, (index) => jots.save(jot('a'), jotFiles({ [index]: 'x' })))
    expect(won.filter(Boolean)).toHaveLength(1)
    expect(await jots.files('a')).toEqual([{ path: String(won.indexOf(true)), size: 1 }])
  })

  it('changes a jot only as it was read', async () => {
    const { jots } = await setUp()
    await jots.save(jot('a'), jotFiles({ kept: 'old', changed: 'old', gone: 'old' }))
    const change = (index) =>
      jots.save(jot('a', { revision: `next-${index}` }), {
        ...jotFiles({ changed: `by ${index}` }),
        remove: ['gone'],
        replaces: 'r1',
      })
    const won = await race(5, change)
    expect(won.filter(Boolean)).toHaveLength(1)
    expect((await jots.files('a')).map(({ path }) => path)).toEqual(['changed', 'kept'])
    expect(await textOf(jots, jot('a'), 'changed')).toBe(`by ${won.indexOf(true)}`)
    expect(await jots.save(jot('absent'), { ...jotFiles({}), replaces: 'r1' })).toBe(false)
  })

  it('reads no file under access that has changed', async () => {
    const { jots } = await setUp()
    const after = jot('a', { accessId: 'a2' })
    await jots.save(jot('a'), jotFiles({ page: 'old' }))
    await jots.save(after, { ...jotFiles({ page: 'new' }), replaces: 'r1' })
    expect(await textOf(jots, jot('a'), 'page')).toBeUndefined()
    expect(await textOf(jots, after, 'page')).toBe('new')
  })

  it('deletes a jot with its files, for its owner only', async () => {
    const { jots } = await setUp()
    await jots.save(jot('a'), jotFiles({ page: 'x' }))
    expect([await jots.delete('bob', 'a'), await jots.delete('ann', 'a')]).toEqual([false, true])
    expect([await jots.get('a'), await jots.files('a')]).toEqual([undefined, []])
  })
}
