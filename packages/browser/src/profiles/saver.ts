import { createQueue, within } from '@workbench/common'
import type { BrowserContext, Cookie } from 'playwright-core'
import { cookieChanges, keepLatest, type SiteStorage, storageChanges, trimToSize } from './merge.ts'
import type { Profile } from './profiles.ts'

const READ_STORAGE_MS = 15_000

export interface Seed {
  cookies: Cookie[]
  origins: SiteStorage[]
}

/** Reads a profile for a new context, which counts as using it. */
export async function readSeed({ cookies, storage }: Profile): Promise<Seed> {
  return {
    cookies: await cookies.change((all) => all),
    origins: await storage.change((all) => all),
  }
}

export type Saver = Awaited<ReturnType<typeof createSaver>>

/** Writes what a context changes back to its profile, and nothing else. */
export async function createSaver(context: BrowserContext, profile: Profile, seed: Seed) {
  // Chromium rounds what it is given, so the seed itself would read as changed.
  let savedCookies = await context.cookies()
  let savedStorage = seed.origins
  const inUse = new Set<string>()
  const cookieQueue = createQueue()
  const storageQueue = createQueue()

  context.on('page', (page) => {
    noteUse(page.url())
    page.on('framenavigated', (frame) => frame === page.mainFrame() && noteUse(frame.url()))
  })

  function noteUse(url: string) {
    if (!/^https?:/.test(url)) return
    const { origin } = new URL(url)
    inUse.delete(origin)
    inUse.add(origin)
  }

  async function saveCookies() {
    const cookies = await context.cookies()
    const changes = cookieChanges(savedCookies, cookies)
    if (!changes.empty) await profile.cookies.change(changes.applyTo)
    savedCookies = cookies
  }

  async function saveStorage() {
    if (inUse.size === 0) return
    const { origins } = await within(READ_STORAGE_MS, context.storageState({ indexedDB: true }))
    const used = ({ origin }: SiteStorage) => inUse.has(origin)
    const storage = origins.flatMap((site) => trimToSize(site) ?? [])
    const changes = storageChanges(savedStorage.filter(used), storage.filter(used))
    await profile.storage.change((stored) => keepLatest(changes.applyTo(stored), [...inUse]))
    savedStorage = storage
  }

  return {
    /** Every origin that may have storage in the context. */
    origins: () => [...new Set([...inUse, ...savedStorage.map(({ origin }) => origin)])],
    saveCookies: () => cookieQueue(saveCookies),
    saveStorage: () => storageQueue(saveStorage),
  }
}
