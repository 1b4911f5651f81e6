import { expect, it } from 'vitest'
import { ODD_TEXTS, race, START, user } from '../samples.ts'

export function userContract(setUp) {
  it('finds a user by id and by email', async () => {
    const { users } = await setUp({ users: [] })
    const ann = user('ann', { admin: true })
    expect(await users.isEmpty()).toBe(true)
    expect(await users.insert(ann)).toBe(true)
    expect(await users.isEmpty()).toBe(false)
    expect(await users.get('ann')).toStrictEqual(ann)
    expect(await users.getByEmail('ann@example.com')).toStrictEqual(ann)
    expect(await users.get('bob')).toBeUndefined()
    expect(await users.getByEmail('bob@example.com')).toBeUndefined()
  })

  it('gives an email to one of the callers that race for it', async () => {
    const { users } = await setUp({ users: [] })
    const won = await race(12, (i) => users.insert(user(`u${i}`, { email: 'same@example.com' })))
    expect((await users.list()).map((u) => u.id)).toEqual([`u${won.indexOf(true)}`])
    expect(won.filter(Boolean)).toHaveLength(1)
  })

  it('lists the oldest first, and ties as they were added', async () => {
    const { users } = await setUp({ users: ['zoe', 'bob'] })
    await users.insert(user('old', { createdAt: START - 1 }))
    await users.update('zoe', { admin: true })
    expect((await users.list()).map((u) => u.id)).toEqual(['old', 'zoe', 'bob'])
  })

  it('changes only the fields given, of only that user', async () => {
    const { users } = await setUp()
    expect(await users.update('ann', { admin: true, suspended: true })).toBe(true)
    expect(await users.update('ann', { admin: undefined, suspended: false })).toBe(true)
    expect(await users.update('ann', {})).toBe(true)
    expect(await users.update('nobody', { admin: true })).toBe(false)
    expect(await users.list()).toEqual([user('ann', { admin: true }), user('bob')])
  })

  it('deletes a user once, and frees the email', async () => {
    const { users } = await setUp()
    expect((await race(4, () => users.delete('ann'))).filter(Boolean)).toHaveLength(1)
    expect(await users.list()).toEqual([user('bob')])
    expect(await users.insert(user('ann2', { email: 'ann@example.com' }))).toBe(true)
  })

  it('keeps odd text exact', async () => {
    const { users } = await setUp({ users: [] })
    for (const text of ODD_TEXTS) {
      expect(await users.get(text)).toBeUndefined()
      expect(await users.getByEmail(text)).toBeUndefined()
      expect(await users.insert(user(text, { email: text }))).toBe(true)
      expect(await users.get(text)).toEqual(user(text, { email: text }))
      expect(await users.getByEmail(text)).toEqual(user(text, { email: text }))
    }
  })
}
