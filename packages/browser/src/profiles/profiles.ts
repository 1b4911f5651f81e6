import { type Clock, type Leases, type Records, withLease } from '@workbench/common'
import type { Cookie } from 'playwright-core'
import { hostnameOf, hostOfCookie, hostOfStorage, type SiteStorage, under } from './merge.ts'

export interface ProfileStore {
  records<T>(kind: string): Records<T>
  leases: Leases
}

/** A stored list that several contexts, in several processes, may change. */
interface StoredList<T> {
  read(): Promise<T[]>
  /** Also starts its time to live afresh. */
  change(change: (items: T[]) => T[]): Promise<T[]>
}

/** What a browser context starts from, and saves its changes to. */
export interface Profile {
  cookies: StoredList<Cookie>
  storage: StoredList<SiteStorage>
}

/** Each user has one profile for their agents, and one for each named login. */
export interface Profiles {
  agent(userId: string): Profile
  login(userId: string, account: string): Profile
  copyLogin(userId: string, from: string, to: string): Promise<void>
  dropLogin(userId: string, account: string): Promise<void>
  dropAll(userId: string): Promise<void>
}

const LEASE_MS = 10_000

interface Options {
  store: ProfileStore
  ttlMs: number
  beforeWrite?(userId: string): Promise<void>
  now: Clock
}

export function createProfiles({ store, ttlMs, beforeWrite, now }: Options): Profiles {
  function storedList<T>(
    kind: string,
    userId: string,
    name: string,
    isCurrent: (item: T) => boolean = () => true,
  ): StoredList<T> {
    const records = store.records<T[]>(kind)
    const id = `${userId}/${name}`
    const read = async () => ((await records.get(id)) ?? []).filter(isCurrent)
    return {
      read,
      change: (change) =>
        withLease(store.leases, `${kind}/${id}`, { ttlMs: LEASE_MS }, async () => {
          const items = change(await read())
          // Inside the lease, which the next owner must take before it reads the profile.
          await beforeWrite?.(userId)
          if (items.length === 0) await records.delete(id)
          else await records.put(id, items, { userId, expiresAt: now() + ttlMs })
          return items
        }),
    }
  }

  const unexpired = ({ expires }: Cookie) => expires < 0 || expires * 1000 > now()

  // Two records, so that saving a cookie does not rewrite megabytes of storage.
  const profile = (userId: string, name: string) => ({
    cookies: storedList('browser-cookies', userId, name, unexpired),
    storage: storedList<SiteStorage>('browser-storage', userId, name),
  })
  const agent = (userId: string) => profile(userId, 'agent')
  const loginProfile = (userId: string, account: string) => profile(userId, `login/${account}`)
  // Records cannot be listed, and Reset must find every login profile.
  const accounts = (userId: string) => storedList<string>('browser-logins', userId, 'accounts')

  function login(userId: string, account: string): Profile {
    const listed = <T>(list: StoredList<T>): StoredList<T> => ({
      read: list.read,
      async change(change) {
        const items = await list.change(change)
        if (items.length > 0)
          await accounts(userId).change((all) => [...new Set([...all, account])])
        return items
      },
    })
    const { cookies, storage } = loginProfile(userId, account)
    return { cookies: listed(cookies), storage: listed(storage) }
  }

  async function copyLogin(userId: string, from: string, to: string) {
    const [source, copy] = [login(userId, from), login(userId, to)]
    const [cookies, storage] = [await source.cookies.read(), await source.storage.read()]
    await copy.cookies.change(() => cookies)
    await copy.storage.change(() => storage)
  }

  async function dropLogin(userId: string, account: string) {
    await empty(loginProfile(userId, account))
    await accounts(userId).change((all) => all.filter((listed) => listed !== account))
  }

  async function empty({ cookies, storage }: Profile) {
    await cookies.change(() => [])
    await storage.change(() => [])
  }

  async function dropAll(userId: string) {
    const logins = (await accounts(userId).read()).map((account) => loginProfile(userId, account))
    for (const each of [agent(userId), ...logins]) await empty(each)
    await accounts(userId).change(() => [])
  }

  return { agent, login, copyLogin, dropLogin, dropAll }
}

export async function forgetSites({ cookies, storage }: Profile, domains: string[]) {
  const belongs = under(domains)
  // A parent domain's cookie is sent to the site too, and may be its session.
  const reaches = (cookie: Cookie) =>
    belongs(hostOfCookie(cookie)) ||
    (cookie.domain.startsWith('.') && domains.map(hostnameOf).some(under([cookie.domain])))
  await cookies.change((all) => all.filter((cookie) => !reaches(cookie)))
  await storage.change((all) => all.filter((site) => !belongs(hostOfStorage(site))))
}

export async function sitesOf({ cookies, storage }: Profile): Promise<string[]> {
  const hosts = [
    ...(await cookies.read()).map(hostOfCookie),
    ...(await storage.read()).map(hostOfStorage),
  ]
  return [...new Set(hosts)].sort()
}
