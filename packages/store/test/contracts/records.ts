import { randomBytes } from 'node:crypto'
import { expect, it } from 'vitest'
import { ODD_TEXTS, race, START } from '../samples.ts'

export function recordContract(setUp) {
  async function setUpLinks() {
    const context = await setUp()
    return { ...context, links: context.records('links') }
  }

  it('keeps any JSON by id, apart from other kinds', async () => {
    const { links, records } = await setUpLinks()
    for (const value of [{ a: [1] }, 0, '', false, null]) {
      await links.put('x', value)
      expect(await links.get('x')).toEqual(value)
      expect(await links.update('x', (same) => same)).toEqual(value)
      expect(await links.add('x', 'other')).toBe(false)
    }
    expect(await records('settings').get('x')).toBeUndefined()
    expect(await records('settings').delete('x')).toBe(false)
    expect(await links.delete('x')).toBe(true)
    expect(await links.get('x')).toBeUndefined()
  })

  it('treats a record as absent from expiresAt on', async () => {
    const { links, clock } = await setUpLinks()
    const useEach = async () => [
      await links.get('get'),
      await links.update('update', (n) => n + 1),
      await links.take('take'),
      await links.delete('delete'),
      await links.add('add', 2),
    ]
    const putEach = () =>
      Promise.all(
        ['get', 'update', 'take', 'delete', 'add'].map((id) =>
          links.put(id, 1, { expiresAt: START + 1 }),
        ),
      )
    await putEach()
    expect(await useEach()).toEqual([1, 2, 1, true, false])
    await putEach()
    clock.time += 1
    expect(await useEach()).toEqual([undefined, undefined, undefined, false, true])
  })

  it('replaces the options on put, and keeps them on update', async () => {
    const { links, clock } = await setUpLinks()
    for (const id of ['put', 'update'])
      await links.put(id, 1, { expiresAt: START + 1, userId: 'ann' })
    await links.put('put', 2)
    await links.update('update', () => 2)
    expect(await links.get('update')).toBe(2)
    clock.time += 1
    expect([await links.get('put'), await links.get('update')]).toEqual([2, undefined])
  })

  it('lets one racer add, whether the id is new or expired', async () => {
    const { links, clock } = await setUpLinks()
    for (const expiresAt of [START + 1, START + 2]) {
      const added = await race(12, (i) => links.add('x', i, { expiresAt }))
      expect(added.filter(Boolean)).toHaveLength(1)
      expect(await links.get('x')).toBe(added.indexOf(true))
      clock.time += 1
    }
  })

  it('lets one racer take', async () => {
    const { links } = await setUpLinks()
    await links.put('x', 'once')
    expect((await race(12, () => links.take('x'))).filter(Boolean)).toEqual(['once'])
  })

  it('loses none of the updates that race, as get and put would', async () => {
    const { links } = await setUpLinks()
    for (const id of ['atomic', 'naive']) await links.put(id, 0)
    await race(24, () => links.update('atomic', (n) => n + 1))
    await race(24, async () => links.put('naive', (await links.get('naive')) + 1))
    expect(await links.get('atomic')).toBe(24)
    expect(await links.get('naive')).toBeLessThan(24)
  })

  it('leaves a record alone when the change declines or throws', async () => {
    const { links } = await setUpLinks()
    await links.put('x', { n: 1 })
    expect(await links.update('x', (value) => void value.n++)).toBeUndefined()
    const failing = links.update('x', () => {
      throw new Error('no')
    })
    await expect(failing).rejects.toThrow('no')
    expect(await links.get('x')).toEqual({ n: 1 })
  })

  it('keeps odd and long ids apart', async () => {
    const { links } = await setUpLinks()
    for (const id of [...ODD_TEXTS, randomBytes(8000).toString('hex')]) {
      expect(await links.add(id, id)).toBe(true)
      expect(await links.get(id)).toBe(id)
    }
  })
}
