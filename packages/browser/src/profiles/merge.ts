import { isDeepStrictEqual } from 'node:util'
import type { Cookie } from 'playwright-core'

/** One origin's entry in Playwright's storage state. Its IndexedDB rides along as it came. */
export interface SiteStorage {
  origin: string
  localStorage: { name: string; value: string }[]
}

/** Playwright restores and reads each origin through a page load, so their number is bounded. */
export const MAX_ORIGINS = 20
export const MAX_ORIGIN_BYTES = 2 * 1024 * 1024

const cookieKey = ({ name, domain, path, partitionKey }: Cookie) =>
  JSON.stringify([name, domain, path, partitionKey])

export const hostnameOf = (domain: string) =>
  new URL(`http://${domain.replace(/^\./, '')}`).hostname
export const hostOfCookie = ({ domain }: Cookie) => domain.replace(/^\./, '')
export const hostOfStorage = ({ origin }: SiteStorage) => new URL(origin).hostname

/** Tells whether a host is one of `domains`, or below one. A port in `domains` does not count. */
export function under(domains: string[]): (host: string) => boolean {
  const names = domains.map(hostnameOf)
  return (host) => names.some((name) => host === name || host.endsWith(`.${name}`))
}

/** What one context changed between two readings. Applying it keeps others' changes. */
export interface Changes<T> {
  empty: boolean
  applyTo(stored: T[]): T[]
}

function changesBy<T>(keyOf: (item: T) => string) {
  return (before: T[], after: T[]): Changes<T> => {
    const old = new Map(before.map((item) => [keyOf(item), item]))
    const written = after.filter((item) => !isDeepStrictEqual(old.get(keyOf(item)), item))
    const kept = new Set(after.map(keyOf))
    const removed = [...old.keys()].filter((key) => !kept.has(key))
    const touched = new Set([...removed, ...written.map(keyOf)])
    return {
      empty: touched.size === 0,
      applyTo: (stored) => [...stored.filter((item) => !touched.has(keyOf(item))), ...written],
    }
  }
}

export const cookieChanges = changesBy(cookieKey)
export const storageChanges = changesBy(({ origin }: SiteStorage) => origin)

/** Keeps the origins that were used last. `inUse` is in order of use, the latest last. */
export function keepLatest(stored: SiteStorage[], inUse: string[]): SiteStorage[] {
  const recency = ({ origin }: SiteStorage) => inUse.indexOf(origin)
  return stored.toSorted((a, b) => recency(a) - recency(b)).slice(-MAX_ORIGINS)
}

const fits = (site: SiteStorage) => Buffer.byteLength(JSON.stringify(site)) <= MAX_ORIGIN_BYTES

/** A site's IndexedDB is often a large cache, while its sign-in is in local storage. */
export function trimToSize(site: SiteStorage): SiteStorage | undefined {
  return [site, { origin: site.origin, localStorage: site.localStorage }].find(fits)
}
