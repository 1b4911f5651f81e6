import type { GuardedBrowser } from '@workbench/cdp-guard'
import { closePage, createQueue } from '@workbench/common'
import type { Cookie } from 'playwright-core'
import { hostOfCookie, under } from '../profiles/merge.ts'
import { addCookies } from '../profiles/saver.ts'
import { type AgentSession, openAgentSession, type SessionOptions } from './session.ts'

const STORAGE = 'local_storage,indexeddb,service_workers,cache_storage,file_systems'

/** The agent profile, and the session that is open on it, if any. Changes to them run one at a time. */
export function createAgentProfile(options: Omit<SessionOptions, 'browser'>) {
  const { profile } = options
  const queue = createQueue()
  let latest: AgentSession | undefined
  const current = () => (latest?.ended.aborted ? undefined : latest)

  async function close(how: { keep: boolean }) {
    const session = latest
    latest = undefined
    await session?.close(how)
  }

  async function replaceCookies(domains: string[], offered: Cookie[]) {
    const belongs = under(domains)
    const ofSite = (cookie: Cookie) => belongs(hostOfCookie(cookie))
    const cookies = offered.filter(ofSite)
    const session = current()
    if (session) {
      const { context } = session.guarded
      const old = (await context.cookies()).filter(ofSite)
      for (const domain of new Set(old.map((cookie) => cookie.domain))) {
        await context.clearCookies({ domain })
      }
      await addCookies(context, cookies)
      await session.saver.saveCookies()
    }
    await profile.cookies.change((all) => [...all.filter((cookie) => !ofSite(cookie)), ...cookies])
  }

  /** A page may have traded the cookies for a token, which it keeps in memory or in storage. */
  async function forget(domains: string[]) {
    const belongs = under(domains)
    const isOnSite = (url: string) => belongs(URL.parse(url)?.hostname ?? '')
    const session = current()
    const showing = session?.tabs
      .all()
      .filter(({ page }) => page.frames().some((frame) => isOnSite(frame.url())))
    await Promise.all(showing?.map(({ page }) => closePage(page)) ?? [])
    await replaceCookies(domains, [])
    for (const origin of session?.saver.origins().filter(isOnSite) ?? []) {
      const cdp = await (await session?.tabs.activeOrNew())?.cdp
      await cdp?.send('Storage.clearDataForOrigin', { origin, storageTypes: STORAGE })
    }
    await profile.storage.change((all) => all.filter(({ origin }) => !isOnSite(origin)))
  }

  return {
    current,

    forgetSites: (domains: string[]) => queue(() => forget(domains)),

    open: (browser: GuardedBrowser) =>
      queue(async () => {
        // A round trip shows up a crash that is not yet reported, before a command has begun.
        await current()?.guarded.context.cookies()
        latest = current() ?? (await openAgentSession({ ...options, browser }))
        return latest
      }),

    close: () => queue(() => close({ keep: true })),

    /** No session can start from the old profile while `drop` runs. */
    discard: (drop: () => Promise<void>) => queue(() => close({ keep: false }).then(drop)),

    /** Brings the stored cookies up to date first. */
    cookies: () =>
      queue(async () => {
        await current()?.saver.saveCookies().catch(options.onSaveError)
        return profile.cookies.read()
      }),

    replaceCookies: (domains: string[], cookies: Cookie[]) =>
      queue(() => replaceCookies(domains, cookies)),
  }
}
