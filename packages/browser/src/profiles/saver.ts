import { createQueue, within } from '@workbench/common'
import type { BrowserContext, Cookie } from 'playwright-core'
import { ignore } from '../ignore.ts'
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

/** Writes what a context changes back to its profile, and nothing else. */
export interface Saver {
  /** Every origin that may have storage in the context. */
  origins(): string[]
  saveCookies(): Promise<void>
  saveStorage(): Promise<void>
}

export async function createSaver(
  context: BrowserContext,
  profile: Profile,
  seed: Seed,
): Promise<Saver> {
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
    origins: () => [...new Set([...inUse, ...savedStorage.map(({ origin }) => origin)])],
    saveCookies: () => cookieQueue(saveCookies),
    saveStorage: () => storageQueue(saveStorage),
  }
}

const COOKIES_AFTER_MS = 300
const STORAGE_AFTER_MS = 30_000

/** Runs `work` once, `ms` after the first of any number of requests. */
function delayed(ms: number, work: () => Promise<void>) {
  let timer: NodeJS.Timeout | undefined
  let running = Promise.resolve()
  let stopped = false
  return {
    request() {
      if (stopped) return
      timer ??= setTimeout(() => {
        timer = undefined
        running = work()
      }, ms)
    },
    stop() {
      stopped = true
      clearTimeout(timer)
      return running
    },
  }
}

/** Cookies are cheap to read and are saved at once. Storage is slow to read, and waits. */
export function createAutosave(saver: Saver, onError: (error: unknown) => void) {
  const cookies = delayed(COOKIES_AFTER_MS, () => saver.saveCookies().catch(onError))
  const storage = delayed(STORAGE_AFTER_MS, () => saver.saveStorage().catch(onError))
  return {
    afterResponse: cookies.request,
    afterUse() {
      cookies.request()
      storage.request()
    },
    /** Resolves once no write is under way. */
    stop: () => Promise.all([cookies.stop(), storage.stop()]),
  }
}

/** Chromium refuses a whole batch for one cookie that it finds invalid. The rest still go in. */
export async function addCookies(context: BrowserContext, cookies: Cookie[]): Promise<void> {
  const addAlone = (cookie: Cookie) => context.addCookies([cookie]).catch(ignore)
  await context.addCookies(cookies).catch(() => Promise.all(cookies.map(addAlone)))
}
