import { type Cookie, siteCookies } from '@workbench/auth-cookie'
import type { PrivateContext } from '@workbench/browser'
import { CodedError, isCodedError, messageOf } from '@workbench/common'
import { readStorageToken } from '@workbench/reconnect-runner'
import type { Context } from './context.ts'
import { keyOf, loginHostsOf, type SiteAccount } from './site.ts'

const MINUTES = 10

export interface OpenLogin {
  viewId: string
  expiresAt: number
}

const loginOf = ({ viewId = '', expiresAt }: PrivateContext): OpenLogin => ({
  viewId,
  expiresAt: expiresAt(),
})

/** For a failure that is not the guard's refusal, such as a bad certificate or a slow page. */
function notLoaded(loginUrl: string, error: unknown) {
  const { host } = new URL(loginUrl)
  const cause = /net::ERR_\w+/.exec(messageOf(error))?.[0] ?? 'no page came'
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
  /** Hands the site's cookies to `save`, and closes the window. If that fails, it stays open. */
  capture<T>(
    site: SiteAccount,
    save: (cookies: Cookie[], from: PrivateContext) => Promise<T>,
  ): Promise<T>
  cancel(site: SiteAccount): Promise<void>
  close(): Promise<void>
}

export function createManualLogins(context: Context): ManualLogins {
  const { store, browsers, now } = context
  // No recipe runs during a manual login. It is noted in the database so that other processes see it.
  const records = store.records<OpenLogin>('cookie-login')
  const windows = new Map<string, Promise<PrivateContext>>()

  async function open(site: SiteAccount): Promise<PrivateContext> {
    const { ownerId: userId, account, auth } = site
    const key = keyOf(site)
    const note = (expiresAt: number) =>
      records.put(key, { ...loginOf(browser), expiresAt }, { userId, expiresAt })
    const browser: PrivateContext = await browsers.openPrivate({
      userId,
      account,
      hosts: loginHostsOf(site),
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
      await browser.goto(auth.loginUrl).catch((error) => {
        throw isCodedError(error) ? error : notLoaded(auth.loginUrl, error)
      })
      return browser
    } catch (error) {
      await browser.close()
      throw error
    }
  }

  async function end(key: string) {
    const opening = windows.get(key)
    windows.delete(key)
    const window = await opening?.catch(() => undefined)
    await window?.close()
    if (!windows.has(key)) await records.delete(key)
  }

  async function endOnClose(key: string, opening: Promise<PrivateContext>) {
    const window = await opening.catch(() => undefined)
    await window?.closed
    if (windows.get(key) === opening) await end(key)
  }

  return {
    isOpen: async (site) => (await records.get(keyOf(site))) !== undefined,

    async start(site) {
      const key = keyOf(site)
      let opening = windows.get(key)
      if (!opening) {
        opening = open(site)
        windows.set(key, opening)
        // The record expires by itself, should deleting it fail.
        endOnClose(key, opening).catch(() => {})
      }
      return loginOf(await opening)
    },

    async capture(site, save) {
      const window = await windows.get(keyOf(site))
      if (!window || window.expiresAt() <= now()) {
        throw new CodedError(
          'NO_LOGIN_OPEN',
          `No login to ${site.integration} is open: one lasts ${MINUTES} minutes. Start again.`,
        )
      }
      const token = await readStorageToken(window.context, site.auth)
      const cookies = siteCookies(site.auth, await window.context.cookies(), now(), token)
      if (cookies.length === 0) {
        throw new CodedError(
          'NO_COOKIES',
          `${site.auth.targetDomain} has set no cookie yet. Finish logging in, then capture again.`,
        )
      }
      const saved = await save(cookies, window)
      await end(keyOf(site))
      return saved
    },

    cancel: (site) => end(keyOf(site)),

    async close() {
      await Promise.allSettled([...windows.keys()].map(end))
    },
  }
}
