import { expect, it } from 'vitest'
import { ODD_TEXTS, START } from '../samples.ts'

export function resultContract(setUp) {
  const result = (extra) => ({ id: 'r', userId: 'ann', text: 'hi', expiresAt: START + 9, ...extra })

  it('gives a result to its owner until it expires', async () => {
    const { results } = await setUp()
    await results.put(result())
    expect(await results.get('ann', 'r', START + 8)).toBe('hi')
    expect(await results.get('bob', 'r', START)).toBeUndefined()
    expect(await results.get('ann', 'r', START + 9)).toBeUndefined()
  })

  it("replaces a user's own result, and never another's", async () => {
    const { results } = await setUp()
    await results.put(result())
    await results.put(result({ text: '', expiresAt: START + 20 }))
    await results.put(result({ userId: 'bob', text: 'his' }))
    expect(await results.get('ann', 'r', START + 10)).toBe('')
    expect(await results.get('bob', 'r', START)).toBe('his')
  })

  it('keeps odd and long text exact', async () => {
    const { results } = await setUp()
    for (const text of ODD_TEXTS) {
      expect(await results.get('ann', text, START)).toBeUndefined()
      await results.put(result({ id: text, text }))
      expect(await results.get('ann', text, START)).toBe(text)
    }
    const text = ODD_TEXTS.join('').repeat(50_000)
    await results.put(result({ text }))
    expect((await results.get('ann', 'r', START)) === text).toBe(true)
  })
}
