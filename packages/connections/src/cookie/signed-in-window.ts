import {
  type Cookie,
  siteCookies,
  siteUrl,
  toBrowserCookie,
  tokenHeaderOf,
  tokenInHeader,
  tokenOf,
  withoutToken,
} from '@workbench/auth-cookie'
import type { PrivateContext, PrivateOptions } from '@workbench/browser'
import { CodedError, createQueue } from '@workbench/common'
import { readStorageToken } from '@workbench/reconnect-runner'
import type { Parts } from './attempt.ts'
import { probe } from './check.ts'
import { changesBetween, fingerprint, type Login } from './logins.ts'
import { notConnected } from './reconnect/failure.ts'
import { loginHostsOf, type SiteAccount } from './site.ts'
import { writeStorageToken } from './storage-token.ts'

/** A private window with a live view, which holds a connection's session and shows nothing yet. */
export interface SignedInWindow {
  browser: PrivateContext
  /** Every cookie value and token that the window has held, and the account's bound passwords. */
  secrets(): Promise<string[]>
  /** Closes it, and stores what the site rotated. That is also stored if it closes by itself. */
  close(): Promise<void>
}

export type WindowOptions = Omit<PrivateOptions, 'userId' | 'account' | 'hosts' | 'live'>

type Deps = Omit<Parts, 'checkSession' | 'csrfCache'>

/** No reply tells a window's owner that the session has ended, so the probe is asked first. */
async function liveLogin(deps: Deps, site: SiteAccount): Promise<Login> {
  const { logins, reconnects } = deps
  const stored = await logins.read(site)
  if (stored?.state === 'connected') {
    const probed = await probe(deps, site, stored.cookies)
    if (probed.state === 'alive') {
      const changes = changesBetween(stored.cookies, probed.cookies)
      return (await logins.storeChanges(site, stored, changes)) ?? stored
    }
    if (probed.state !== 'refused') return stored
  }
  if (stored) await reconnects.noteEnded(site, stored, 'SESSION_ENDED')
  const { login, failure } = await reconnects.join(site)
  if (login) return login
  if (stored || failure) throw notConnected(site, failure)
  throw new CodedError('NOT_CONNECTED', `${site.name} is not connected. Log in first.`)
}

async function giveSession(browser: PrivateContext, { auth }: SiteAccount, cookies: Cookie[]) {
  const { context, page } = browser
  // The profile's cookies are as old as its last login. Its storage stays, since pages need it.
  await context.clearCookies()
  // Chromium refuses a whole batch for one cookie that it finds invalid.
  const each = withoutToken(cookies).map((it) =>
    // An import may not say which are HttpOnly. No tool sees this window, and its pages read theirs.
    context.addCookies([toBrowserCookie({ ...it, httpOnly: it.httpOnly ?? false })]),
  )
  await Promise.allSettled(each)
  const token = tokenOf(auth, cookies)
  if (token) await writeStorageToken(page, auth, token)
}

/** Follows the session as the site changes it, since a window that has closed cannot be asked. */
async function followSession(deps: Deps, site: SiteAccount, browser: PrivateContext, login: Login) {
  const { context } = browser
  const { auth } = site
  const { origin } = siteUrl(auth, '/')
  const seen = new Set(await deps.boundSecrets.of(site))
  const queue = createQueue()
  let token = tokenOf(auth, login.cookies)
  let latest: Cookie[] = []

  const look = () =>
    queue(async () => {
      const all = await context.cookies()
      token = (await readStorageToken(context, auth)) ?? token
      latest = siteCookies(auth, all, deps.now(), token)
      for (const { value } of [...all, ...latest]) if (value) seen.add(value)
    }).catch(() => {})

  context.on('request', (request) => {
    const isOwn = auth.storageToken && URL.parse(request.url())?.origin === origin
    const sent = isOwn && tokenInHeader(auth, request.headers()[tokenHeaderOf(auth).name] ?? '')
    if (!sent || seen.has(sent)) return
    seen.add(sent)
    void look()
  })
  context.on('response', async (response) => {
    const lines = await response.headerValues('set-cookie').catch(() => [])
    // A cookie that a redirect sets may be replaced before the browser is asked for it.
    for (const line of lines)
      for (const value of /=([^;]+)|;/.exec(line)?.slice(1) ?? []) if (value) seen.add(value.trim())
    if (lines.length > 0) await look()
  })
  await look()
  return { look, seen, first: latest, latest: () => latest }
}

export async function openSignedIn(
  deps: Deps,
  site: SiteAccount,
  options?: WindowOptions,
): Promise<SignedInWindow> {
  const { browsers, logins, sharing } = deps
  const login = await liveLogin(deps, site)
  const browser = await browsers.openPrivate({
    ...options,
    userId: site.ownerId,
    account: login.signIn,
    hosts: loginHostsOf(site),
    live: true,
  })
  const session = await giveSession(browser, site, login.cookies)
    .then(() => followSession(deps, site, browser, login))
    .catch(async (error) => {
      await browser.close()
      throw error
    })

  /** The person may have logged out in the window, or logged in as someone else. */
  async function storeRotated() {
    const last = session.latest()
    if (fingerprint(last) === fingerprint(session.first)) return
    const probed = await probe(deps, site, last)
    if (probed.state === 'refused') return
    if (probed.state === 'alive' && login.identity && probed.identity !== login.identity) return
    const raisesDoubt = probed.state === 'unreachable' && login.identity !== undefined
    const changes = changesBetween(session.first, 'cookies' in probed ? probed.cookies : last)
    if (await logins.storeChanges(site, login, changes, { raisesDoubt }))
      await sharing.refresh(site)
  }
  const stored = browser.closed.then(storeRotated)
  // Nobody waits for a window that closes by itself.
  stored.catch(() => {})

  return {
    browser,
    async secrets() {
      await session.look()
      return [...session.seen]
    },
    async close() {
      await session.look()
      await browser.close()
      await stored
    },
  }
}
