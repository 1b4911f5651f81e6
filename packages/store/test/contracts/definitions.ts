import { expect, it } from 'vitest'
import { ANN, definition, race } from '../samples.ts'

export function definitionContract(setUp) {
  const idsOf = async (store, owner) => (await store.list(owner)).map(({ id }) => id).sort()

  it("gives back each owner's own, as they were stored", async () => {
    const { definitions } = await setUp()
    const hers = definition('a', { owner: ANN, kind: 'other', spec: { list: [1, 'two'] } })
    const all = [hers, definition('b', { owner: { user: 'bob' } }), definition('c')]
    for (const each of all) await definitions.insert(each)
    expect(await definitions.list(ANN)).toEqual([hers])
    expect(await idsOf(definitions, { user: 'bob' })).toEqual(['b'])
    expect(await definitions.list('everyone')).toEqual([definition('c')])
  })

  it('gives a name once to each owner, everyone included', async () => {
    const { definitions } = await setUp()
    for (const [at, owner] of [ANN, 'everyone', { user: 'bob' }].entries()) {
      const insert = (index) =>
        definitions.insert(definition(`${at}-${index}`, { name: 'x', owner }))
      expect((await race(5, insert)).filter(Boolean)).toHaveLength(1)
    }
  })

  it('replaces one only as it was read, and keeps its name, kind and owner', async () => {
    const { definitions } = await setUp()
    const before = definition('a', { owner: ANN })
    await definitions.insert(before)
    const after = definition('b', {
      kind: 'other',
      spec: { url: 'https://new.example/' },
      revision: 'r2',
    })
    expect(await definitions.replace({ ...before, revision: 'r0' }, after)).toBe(false)
    expect(await definitions.list(ANN)).toEqual([before])
    expect(await definitions.replace(before, after)).toBe(true)
    expect(await definitions.replace(before, after)).toBe(false)
    expect(await definitions.list(ANN)).toEqual([{ ...after, name: 'a', kind: 'mcp', owner: ANN }])
  })

  it('deletes one', async () => {
    const { definitions } = await setUp()
    for (const id of ['a', 'b']) await definitions.insert(definition(id))
    expect([await definitions.delete('a'), await definitions.delete('a')]).toEqual([true, false])
    expect(await idsOf(definitions, 'everyone')).toEqual(['b'])
  })
}
