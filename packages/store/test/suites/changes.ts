import { sql } from 'kysely'
import { expect, it, onTestFinished, vi } from 'vitest'
import { open } from '../backends.ts'
import { apiKey, ref, signIn } from '../samples.ts'

/** A second store that follows the first's writes, and has caught up with ann's key and connection. */
async function following(setUp) {
  const writer = await setUp()
  await writer.keys.insert(apiKey('k1'))
  await writer.connections.save(ref('work'), signIn())
  const { clock } = writer
  const { changes } = await open(writer.url, { now: () => clock.time })

  /** Leaves the feed behind, and gives a time for which it vouches once it has caught up. */
  async function catchUp() {
    clock.time += 1000
    await vi.waitFor(
      () => {
        if (changes.unchangedSince('nobody', Infinity)) return
        clock.time += 200
        throw new Error('The feed is behind.')
      },
      { timeout: 20_000 },
    )
    return ++clock.time
  }
  return { writer, changes, clock, catchUp, loadedAt: await catchUp() }
}

export function changeSuite({ setUp }) {
  it.each(
    Object.entries({
      'a suspension': ({ db }) => sql`update users set suspended = 1 where id = 'ann'`.execute(db),
      'a removal': ({ users }) => users.delete('ann'),
      'a revoked key': ({ keys }) => keys.delete('k1'),
      'a new policy': ({ db }) => sql`update api_keys set policy = '{"effects":{}}'`.execute(db),
      'a new account': ({ connections }) => connections.save(ref('home'), signIn()),
      'a new secret': ({ connections }) => connections.save(ref('work'), signIn({ secret: 'new' })),
      'a disconnection': ({ connections }) => connections.delete(ref('work')),
      'a record': ({ records }) => records('notes').put('n', 1, { userId: 'ann' }),
    }),
  )('shows %s, for that user alone', async (_, write) => {
    const { writer, changes, catchUp, loadedAt } = await following(setUp)
    expect(changes.unchangedSince('ann', loadedAt)).toBe(true)
    await write(writer)
    const later = await catchUp()
    expect(changes.unchangedSince('ann', loadedAt)).toBe(false)
    expect(changes.unchangedSince('bob', loadedAt)).toBe(true)
    expect(changes.unchangedSince('ann', later)).toBe(true)
  })

  it('alerts those who wait on that user, with nobody asking', async () => {
    const { writer, changes, clock, catchUp } = await following(setUp)
    const [ann, bob, left] = [vi.fn(), vi.fn(), vi.fn()]
    onTestFinished(changes.subscribe('ann', ann))
    onTestFinished(changes.subscribe('bob', bob))
    changes.subscribe('ann', left)()
    await writer.records('notes').put('shared', 1)
    await catchUp()
    expect(ann).not.toHaveBeenCalled()

    await writer.records('notes').put('hers', 1, { userId: 'ann' })
    await expect
      .poll(() => {
        clock.time += 200
        return ann.mock.calls.length
      })
      .toBe(1)
    expect([...bob.mock.calls, ...left.mock.calls]).toEqual([])
  })

  it("does not count a key's use", async () => {
    const { writer, changes, catchUp, loadedAt } = await following(setUp)
    await writer.keys.touch('k1', loadedAt)
    await catchUp()
    expect(changes.unchangedSince('ann', loadedAt)).toBe(true)
  })

  it('vouches for nothing from before it began, or while it is behind', async () => {
    const { changes, clock, loadedAt } = await following(setUp)
    expect(changes.unchangedSince('bob', loadedAt - 1000)).toBe(false)
    expect(changes.unchangedSince('bob', loadedAt)).toBe(true)
    clock.time += 500
    expect(changes.unchangedSince('bob', loadedAt)).toBe(false)
  })
}

export function lostListenerSuite({ setUp }) {
  it('recovers from a lost connection, and vouches for nothing from before', async () => {
    const { writer, changes, catchUp, loadedAt } = await following(setUp)
    const alerted = vi.fn()
    onTestFinished(changes.subscribe('bob', alerted))
    const { rows } = await sql`select pg_terminate_backend(pid, 5000) from pg_stat_activity
      where query like 'listen %' and datname = current_database()`.execute(writer.db)
    expect(rows).toHaveLength(1)
    await writer.keys.delete('k1')
    const later = await catchUp()
    expect(alerted).toHaveBeenCalled()
    expect(changes.unchangedSince('ann', loadedAt)).toBe(false)
    expect(changes.unchangedSince('ann', later)).toBe(true)
  })
}
