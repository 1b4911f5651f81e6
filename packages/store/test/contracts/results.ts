import { expect, it } from 'vitest'
import { ODD_TEXTS, START } from '../samples.ts'

export const result = (extra) => ({
  id: 'r',
  userId: 'ann',
  text: 'hi',
  bytes: 2,
  expiresAt: START + 9,
  ...extra,
})

export const readWhole = async (results, userId, id, now = START) =>
  (await results.read(userId, id, { start: 0, end: Number.MAX_SAFE_INTEGER }, now))?.text

export function resultContract(setUp) {
  it('gives a result to its owner until it expires', async () => {
    const { results } = await setUp()
    await results.put(result())
    expect(await readWhole(results, 'ann', 'r', START + 8)).toBe('hi')
    expect(await readWhole(results, 'bob', 'r')).toBeUndefined()
    expect(await readWhole(results, 'ann', 'r', START + 9)).toBeUndefined()

    await results.put(result({ userId: 'bob', text: 'his' }))
    expect(await readWhole(results, 'ann', 'r')).toBe('hi')
    expect(await readWhole(results, 'bob', 'r')).toBe('his')
  })

  it('keeps odd and long text exact', async () => {
    const { results } = await setUp()
    for (const text of ODD_TEXTS) {
      expect(await readWhole(results, 'ann', text)).toBeUndefined()
      await results.put(result({ id: text, text }))
      expect(await readWhole(results, 'ann', text)).toBe(text)
    }
    const text = ODD_TEXTS.join('').repeat(50_000)
    await results.put(result({ text }))
    expect((await readWhole(results, 'ann', 'r')) === text).toBe(true)
  })

  it('reads any range, also across a character that a chunk splits', async () => {
    const { results } = await setUp()
    const text = `a${Array.from({ length: 2 ** 18 }, (_, at) => String.fromCodePoint(0x10000 + at)).join('')}`
    await results.put(result({ text }))
    for (const start of [0, 65_000, 65_535, 65_536, 2 ** 19 - 1, 2 ** 19, text.length, 2 ** 40]) {
      const read = await results.read('ann', 'r', { start, end: start + 1000 }, START)
      expect(read).toEqual({ text: text.slice(start, start + 1000), totalLength: text.length })
    }
  })

  it("adds up what is stored, and deletes a user's oldest", async () => {
    const { results } = await setUp()
    expect(await results.usage('ann', START)).toEqual({ everyone: 0, user: 0, older: 0 })
    await results.put(result({ id: 'new', bytes: 1 }))
    await results.put(
      result({ id: 'old', text: 'x'.repeat(2_000_000), bytes: 20, expiresAt: START + 5 }),
    )
    await results.put(result({ userId: 'bob', bytes: 300, expiresAt: START + 1 }))
    expect(await results.usage('ann', START + 9)).toEqual({ everyone: 321, user: 21, older: 20 })

    expect(await results.deleteOldest('ann')).toEqual({ bytes: 20, expiresAt: START + 5 })
    expect(await readWhole(results, 'ann', 'old')).toBeUndefined()
    expect(await readWhole(results, 'ann', 'new')).toBe('hi')
    await results.deleteOldest('ann')
    expect(await results.deleteOldest('ann')).toBeUndefined()
    expect(await results.usage('ann', START)).toEqual({ everyone: 300, user: 0, older: 0 })
  })
}
