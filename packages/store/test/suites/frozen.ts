import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { inspectStore } from '../../src/index.ts'
import { open } from '../backends.ts'
import * as saved from '../frozen/contents.ts'
import { user } from '../samples.ts'

/** `load` makes a database from a dump that the version with that migration wrote. */
export function frozenSuite(engine, load) {
  const thaw = (migration) =>
    load(readFileSync(new URL(`../frozen/${migration}.${engine}.sql`, import.meta.url), 'utf8'))
  const openThawed = (url) => open(url, { key: saved.KEY, now: () => saved.TIME })

  async function expectCore(store) {
    expect(await store.users.list()).toEqual([saved.user])
    expect(await store.keys.getByHash('hash-1')).toEqual(saved.apiKey)
    expect(await store.connections.get('ann', 'desk')).toMatchObject(saved.signIn)
    expect(await store.results.get('ann', 'r1', saved.TIME)).toBe(saved.result.text)
    expect(await store.records('links').get('hers')).toEqual({ a: 1 })
    expect(await store.records('settings').get('shared')).toBe('for all')
    expect(await store.leases.acquire('held', 1000)).toBeUndefined()
    await store.users.insert(user('bob'))
    expect(await store.users.list()).toEqual([saved.user, user('bob')])
  }

  it('opens one of the first schema, which an inspection leaves unmigrated', async () => {
    const url = await thaw('0001')
    const inspection = await inspectStore({ url, key: saved.KEY })
    expect(await inspection.openAll()).toMatchObject({ current: 4, damaged: [] })
    expect((await inspection.migrations()).pending).toContain('0002-grants')
    await inspection.close()

    const store = await openThawed(url)
    await expectCore(store)
    await store.servers.insert(saved.server)
    expect(await store.servers.list('ann')).toEqual([saved.server])
  })

  it('opens one of schema 0007', async () => {
    const store = await openThawed(await thaw('0007'))
    await expectCore(store)
    expect(await store.grants.get('grant_1')).toEqual(saved.grant)
    expect(await store.servers.list('ann')).toEqual([saved.server])
    expect(await store.jots.get('page')).toEqual(saved.jot)
    expect(await store.jots.read(saved.jot, 'index.html')).toEqual(Buffer.from('hi'))
    expect(await store.activity.list({}, { limit: 9 })).toMatchObject([saved.call])
  })
}
