import { expect, test } from 'vitest'
import { cookieOf, memoryStore } from '../../test/store.ts'
import { keepLatest, MAX_ORIGIN_BYTES, MAX_ORIGINS, trimToSize } from './merge.ts'
import { createProfiles, forgetSites, sitesOf } from './profiles.ts'
import { readSeed } from './saver.ts'

function setUp() {
  const clock = { time: 0 }
  const now = () => clock.time
  return { clock, profiles: createProfiles({ store: memoryStore(now), ttlMs: 100, now }) }
}
const add = (profile, domain) => profile.cookies.change((all) => [...all, cookieOf(domain, 'sid')])

test('a profile expires unless a context uses it', async () => {
  const { clock, profiles } = setUp()
  const [used, unused] = [profiles.agent('a'), profiles.agent('b')]
  await Promise.all([add(used, 'a.test'), add(unused, 'b.test')])
  clock.time = 99
  await readSeed(used)
  clock.time = 100
  expect([await sitesOf(used), await sitesOf(unused)]).toEqual([['a.test'], []])
})

test('writers that race keep each other’s sites, and forgetting covers subdomains', async () => {
  const login = setUp().profiles.login('a', 'work')
  await Promise.all(['.wiki.test', 'www.wiki.test', 'mywiki.test'].map((site) => add(login, site)))
  await login.storage.change(() => [{ origin: 'https://app.wiki.test:8443', localStorage: [] }])
  expect(await sitesOf(login)).toHaveLength(4)
  await forgetSites(login, ['Wiki.test:8443'])
  expect(await sitesOf(login)).toEqual(['mywiki.test'])
})

test("forgetting a site takes the parent domain's cookies that it is sent", async () => {
  const login = setUp().profiles.login('a', 'work')
  await Promise.all(['.corp.test', 'sso.corp.test'].map((site) => add(login, site)))
  await forgetSites(login, ['wiki.corp.test'])
  expect(await sitesOf(login)).toEqual(['sso.corp.test'])
})

test("dropping a user's profiles finds every login, and nobody else's", async () => {
  const { profiles } = setUp()
  const all = [
    profiles.agent('a'),
    profiles.login('a', 'work'),
    profiles.login('a', 'home'),
    profiles.login('b', 'work'),
  ]
  for (const profile of all) await add(profile, 'a.test')
  await profiles.dropAll('a')
  expect(await Promise.all(all.map(sitesOf))).toEqual([[], [], [], ['a.test']])
})

test('storage is kept for the origins used last, and without an oversized IndexedDB', () => {
  const stored = Array.from({ length: MAX_ORIGINS + 1 }, (_, index) => ({ origin: `o${index}` }))
  expect(keepLatest(stored, ['o0'])).toEqual([...stored.slice(2), stored[0]])

  const site = { origin: 'o', localStorage: [{ name: 'token', value: 't' }] }
  expect(trimToSize({ ...site, indexedDB: [1] })).toHaveProperty('indexedDB')
  expect(trimToSize({ ...site, indexedDB: ['x'.repeat(MAX_ORIGIN_BYTES)] })).toEqual(site)
})
