import { siteCookies } from '@workbench/auth-cookie'
import type { PrivateContext } from '@workbench/browser'
import { CodedError, isCodedError, messageOf, randomId, whyNotLoaded } from '@workbench/common'
import { readStorageToken } from '@workbench/reconnect-runner'
import type { NewCookies } from './connect.ts'
import type { Context } from './context.ts'
import { keyOf, loginHostsOf, type SiteAccount } from './site.ts'

const MINUTES = 10

export interface OpenLogin {
  viewId: string
  expiresAt: number
}

export interface WatchOptions {
  /** The page to begin at. */
  url: string
  /** Awaited before that page is opened. */
  onOpen(browser: PrivateContext): Promise<void>
}

/** An open window, and the login profile that it saves to. */
export interface LoginWindow {
  browser: PrivateContext
  profile: string
}

type Captured = Pick<NewCookies, 'cookies' | 'browser' | 'profile'>

/** The session that a window holds. */
export async function captureFrom(
  site: SiteAccount,
  window: LoginWindow,
  time: number,
): Promise<Captured> {
  const { context } = window.browser
  const { auth } = site
  const token = await readStorageToken(context, auth)
  const cookies = siteCookies(auth, await context.cookies(), time, token)
  if (auth.storageToken ? token : cookies.length > 0) return { ...window, cookies }
  const missing = auth.storageToken ? 'stored no token' : 'set no cookie'
  throw new CodedError(
    'NO_COOKIES',
    `${auth.targetDomain} has ${missing} yet. Finish logging in, then capture again.`,
  )
}

const loginOf = ({ viewId = '', expiresAt }: PrivateContext): OpenLogin => ({
  viewId,
  expiresAt: expiresAt(),
})

/** For a failure that is not the guard's refusal, such as a bad certificate or a slow page. */
function notLoaded(loginUrl: string, error: unknown) {
  const { host } = new URL(loginUrl)
  const cause = whyNotLoaded(messageOf(error)) ?? 'no page came'
  return new CodedError(
    'UPSTREAM_UNREACHABLE',
    `The login page at ${host} did not load (${cause}). Check that the site is up and that the server trusts its certificate, or import its cookies instead.`,
    { details: { host }, cause: error },
  )
}

/** The windows in which people log in through the live view. */
export interface ManualLogins {
  isOpen(site: SiteAccount): Promise<boolean>
  /** A second start, as after a reload, finds the same window. */
  start(site: SiteAccount): Promise<OpenLogin>
  /** Opens a window that starts logged out, in place of any other. */
  startWatched(
    site: SiteAccount,
    options: WatchOptions,
  ): Promise<LoginWindow & { close(): Promise<void> }>
  /** Hands the site's cookies to `save`, and closes the window. If that fails, it stays open. */
  capture<T>(site: SiteAccount, save: (captured: Captured) => Promise<T>): Promise<T>
  cancel(site: SiteAccount): Promise<void>
  close(): Promise<void>
}

export function createManualLogins(context: Context): ManualLogins {
  const { store, browsers, now } = context
  // No recipe runs during a manual login. It is noted in the database so that other processes see it.
  const records = store.records<OpenLogin>('cookie-login')
  const windows = new Map<string, Promise<LoginWindow>>()

  async function open(site: SiteAccount, watch?: WatchOptions): Promise<LoginWindow> {
    const { ownerId: userId, account, auth } = site
    const profile = watch ? randomId('watched') : account
    const url = watch?.url ?? auth.loginUrl
    const key = keyOf(site)
    const note = (expiresAt: number) =>
      records.put(key, { ...loginOf(browser), expiresAt }, { userId, expiresAt })
    const browser: PrivateContext = await browsers.openPrivate({
      userId,
      account: profile,
      hosts: [auth.loginUrl, url].flatMap((loginUrl) =>
        loginHostsOf({ ...site, auth: { ...auth, loginUrl } }),
      ),
      live: true,
      lifeMs: MINUTES * 60_000,
      async beforeExtend(expiresAt) {
        await note(expiresAt)
        // The login may have ended while that was written.
        if (!windows.has(key)) await records.delete(key)
      },
    })
    try {
      await note(browser.expiresAt())
      await watch?.onOpen(browser)
      await browser.goto(url).catch((error) => {
        throw isCodedError(error) ? error : notLoaded(url, error)
      })
      return { browser, profile }
    } catch (error) {
      await browser.close()
      throw error
    }
  }

  async function end(key: string) {
    const opening = windows.get(key)
    windows.delete(key)
    const window = await opening?.catch(() => undefined)
    await window?.browser.close()
    if (!windows.has(key)) await records.delete(key)
  }

  async function endOnClose(key: string, opening: Promise<LoginWindow>) {
    const window = await opening.catch(() => undefined)
    await window?.browser.closed
    if (windows.get(key) === opening) await end(key)
  }

  function begin(site: SiteAccount, watch?: WatchOptions) {
    const opening = open(site, watch)
    windows.set(keyOf(site), opening)
    // The record expires by itself, should deleting it fail.
    endOnClose(keyOf(site), opening).catch(() => {})
    return opening
  }

  return {
    isOpen: async (site) => (await records.get(keyOf(site))) !== undefined,

    start: async (site) => loginOf((await (windows.get(keyOf(site)) ?? begin(site))).browser),

    async startWatched(site, watch) {
      const key = keyOf(site)
      while (windows.has(key)) await end(key)
      const opening = begin(site, watch)
      const close = async () => (windows.get(key) === opening ? end(key) : undefined)
      return { ...(await opening), close }
    },

    async capture(site, save) {
      const window = await windows.get(keyOf(site))
      if (!window || window.browser.expiresAt() <= now()) {
        throw new CodedError(
          'NO_LOGIN_OPEN',
          `No login to ${site.name} is open: one lasts ${MINUTES} minutes. Start again.`,
        )
      }
      // Only the watcher knows whether a page has put what was typed in its storage.
      const isWatched = window.profile !== site.account
      const captured = await captureFrom(site, window, now())
      const saved = await save({ ...captured, profile: isWatched ? undefined : window.profile })
      await end(keyOf(site))
      return saved
    },

    cancel: (site) => end(keyOf(site)),

    async close() {
      await Promise.allSettled([...windows.keys()].map(end))
    },
  }
}
