import { once } from 'node:events'
import type { GuardedBrowser, GuardedContext, Policy } from '@workbench/cdp-guard'
import { ignore } from './ignore.ts'
import { VIEWPORT } from './live/protocol.ts'
import type { Profile } from './profiles/profiles.ts'
import { addCookies, createSaver, readSeed, type Saver, type Seed } from './profiles/saver.ts'
import { type Tabs, type TabsOptions, trackTabs } from './tabs/tabs.ts'

export interface OpenOptions extends Omit<TabsOptions, 'guarded'> {
  browser: GuardedBrowser
  policy: Policy
  profile: Profile
  acceptDownloads?: boolean
}

/** Sites write the seed, so a part that Chromium will not take back must not lock the user out. */
async function newSeededContext({ browser, policy, acceptDownloads }: OpenOptions, seed: Seed) {
  const withStorage = (origins: Seed['origins']) =>
    browser.newContext(policy, {
      viewport: VIEWPORT,
      acceptDownloads,
      storageState: { cookies: [], origins },
    })
  const guarded = await withStorage(seed.origins).catch(() => withStorage([]))
  await addCookies(guarded.context, seed.cookies)
  return guarded
}

export interface OpenContext {
  guarded: GuardedContext
  tabs: Tabs
  /** Aborts when the context has closed, a crash included. */
  ended: AbortSignal
  closed: Promise<void>
  saver: Saver
  close(): Promise<void>
}

/** A new context, seeded from a profile, with no tab yet. */
export async function openContext(options: OpenOptions): Promise<OpenContext> {
  const { profile } = options
  const seed = await readSeed(profile)
  const guarded = await newSeededContext(options, seed)
  const { context } = guarded
  const ended = new AbortController()
  context.once('close', () => ended.abort())

  return {
    guarded,
    tabs: trackTabs({ ...options, guarded }),
    ended: ended.signal,
    closed: once(ended.signal, 'abort').then(ignore),
    saver: await createSaver(context, profile, seed),
    close: () => guarded.close().catch(ignore),
  }
}
