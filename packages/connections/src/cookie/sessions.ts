import {
  type BrowserCookie,
  createCsrfCache,
  type Imported,
  importCookies,
  toBrowserCookie,
  unexpired,
  withoutToken,
} from '@workbench/auth-cookie'
import type { PrivateContext } from '@workbench/browser'
import { type Actor, CodedError } from '@workbench/common'
import { type Bindings, describeStep, type RunReport } from '@workbench/reconnect-runner'
import { type ConnectionTarget, kindOfActor } from '../connections.ts'
import type { AuthMode } from '../mode.ts'
import { connect, type NewCookies } from './connect.ts'
import { type CookieSessionOptions, createContext } from './context.ts'
import { createCredentials, type UserVault } from './credentials.ts'
import type { Login } from './logins.ts'
import {
  captureFrom,
  createManualLogins,
  type OpenLogin,
  type WatchOptions,
} from './manual-login.ts'
import { cookieMode } from './mode.ts'
import type { ReconnectFailure } from './reconnect/failure.ts'
import { isPending } from './reconnect/first-login.ts'
import { createReconnects } from './reconnect/reconnects.ts'
import { type Slot, slotsOf } from './reconnect/slots.ts'
import { createSessionCheck } from './refusal.ts'
import { isUnconfirmed, runOwnerOf } from './settings.ts'
import { createSharing } from './sharing.ts'
import { openSignedIn, type SignedInWindow, type WindowOptions } from './signed-in-window.ts'
import { findSiteAccount, nameOfId, namesOf, type SiteAccount, siteAccountOf } from './site.ts'
import { upgradedLogin } from './upgrade.ts'

type ConnectRequest = ConnectionTarget & Pick<NewCookies, 'force' | 'actor'>

interface Connected {
  account: string
  cookieCount: number
  /** Whether the site's probe accepted the cookies. */
  checked: boolean
}

interface Exported {
  cookies: BrowserCookie[]
  /** The storage token, for a site that has one. */
  token?: { origin: string; value: string }
}

type WatchedCapture = Pick<NewCookies, 'force' | 'actor'> & { keepProfile: boolean }

/** A manual login whose caller watches it, and may change the integration before it is captured. */
export interface WatchedWindow {
  browser: PrivateContext
  /** Stores its session by the definition as it is now. The window stays open. */
  capture(request: WatchedCapture): Promise<Connected>
  close(): Promise<void>
}

interface SessionStatus {
  account: string
  /** `pending`: it has bindings, and its first login is still to come. */
  session: Login['state'] | 'pending' | 'none'
  browserAvailable: boolean
  /** A manual login is open. */
  connecting: boolean
  shared: boolean
  /** False for a site with a storage token. */
  canShare: boolean
  hasRecipe: boolean
  /** The recipe's steps, in plain words. */
  steps: string[]
  slots: Slot[]
  bindings: Bindings
  /** The bindings were saved for an earlier login, and are not typed until saved again. */
  unconfirmed: boolean
  latestRun: RunReport | null
  cooldownUntil: number | null
  /** Set when the cooldown is another recipe's, which failed with the same vault entry. */
  heldBy: { entry: string; integration: string } | null
}

type TestResult = { ok: true } | ({ ok: false } & Omit<ReconnectFailure, 'isFirstLogin'>)

/** Cookie connections. Only `mode` and `import` may be reachable by an agent. */
export interface CookieSessions {
  mode: AuthMode
  vault: UserVault
  /** The label of the account that a target means, which is the default one if it names none. */
  accountOf(target: ConnectionTarget): Promise<string>
  /** Opens a manual login. */
  start(target: ConnectionTarget): Promise<OpenLogin>
  cancel(target: ConnectionTarget): Promise<void>
  /** Stores the cookies of the manual login. */
  capture(request: ConnectRequest): Promise<Connected>
  /** Opens a manual login that starts logged out. Call it in the process that has the user's browser. */
  startWatched(target: ConnectionTarget, options: WatchOptions): Promise<WatchedWindow>
  /** Opens a live window that holds the session. Call it in the process that has the user's browser. */
  openSignedIn(target: ConnectionTarget, options?: WindowOptions): Promise<SignedInWindow>
  /** `input` is anything that `importCookies` reads. */
  import(request: ConnectRequest, input: unknown): Promise<Connected & Pick<Imported, 'skipped'>>
  export(target: ConnectionTarget, actor: Actor): Promise<Exported>
  bind(
    target: ConnectionTarget,
    given: Record<string, string | null>,
    actor: Actor,
  ): Promise<Bindings>
  /** Runs the recipe once in an empty profile. A pass is stored as the person's login. */
  test(target: ConnectionTarget, actor: Actor): Promise<TestResult>
  /** Ends the waits that this person's runs of the earlier recipe began, on each of their accounts. */
  recipeChanged(target: ConnectionTarget): Promise<void>
  share(target: ConnectionTarget, shared: boolean, actor: Actor): Promise<void>
  /** Gives an agent profile that was emptied the cookies of each shared site again. */
  reshare(ownerId: string): Promise<void>
  status(target: ConnectionTarget): Promise<SessionStatus>
  /** Ends the open logins and the recipe runs under way. */
  close(): Promise<void>
}

export function createCookieSessions(options: CookieSessionOptions): CookieSessions {
  const context = createContext(options)
  const { browsers, logins, settings, cooldown, emit, now } = context
  const sharing = createSharing(context)
  const manualLogins = createManualLogins(context)
  const reconnects = createReconnects(context, manualLogins, sharing)
  const { bind, ...vault } = createCredentials(context)
  const find = (target: ConnectionTarget) => findSiteAccount(context, target)

  /** Once a person has connected or bound the account, it gets a cooldown of its own, which starts clear. */
  async function noteSetUpByPerson(site: SiteAccount) {
    await settings.set(site, { claimed: true })
    const saved = await settings.get(site)
    await cooldown.clear(runOwnerOf(site.ownerId, saved), saved.bindings)
  }

  async function connectWith(site: SiteAccount, given: NewCookies) {
    const stored = await connect(context, site, given)
    await sharing.refresh(site)
    if (kindOfActor(given.actor) === 'person') await noteSetUpByPerson(site)
    return { account: site.account, ...stored }
  }

  return {
    mode: cookieMode({
      ...context,
      reconnects,
      sharing,
      checkSession: createSessionCheck(context),
      csrfCache: createCsrfCache(),
    }),
    vault,

    start: async (target) => manualLogins.start(await find(target)),
    cancel: async (target) => manualLogins.cancel(await find(target)),

    async capture({ force, actor, ...target }) {
      const site = await find(target)
      return manualLogins.capture(site, (captured) =>
        connectWith(site, { ...captured, actor, force }),
      )
    },

    async startWatched(target, options) {
      const site = await find(target)
      const window = await manualLogins.startWatched(site, options)
      async function capture({ keepProfile, ...request }: WatchedCapture) {
        const latest = await find({ ...target, account: site.account })
        const { profile, ...captured } = await captureFrom(latest, window, now())
        return connectWith(latest, {
          ...captured,
          ...request,
          profile: keepProfile ? profile : undefined,
        })
      }
      return { browser: window.browser, close: window.close, capture }
    },

    openSignedIn: async (target, options) =>
      openSignedIn({ ...context, reconnects, sharing }, await find(target), options),

    async import({ force, actor, ...target }, input) {
      const site = await find(target)
      const { cookies, skipped } = importCookies(site.auth, input, now())
      return { ...(await connectWith(site, { cookies, actor, force })), skipped }
    },

    async export(target, actor) {
      const site = await find(target)
      const login = await logins.read(site)
      if (!login) {
        const message = `You have no "${site.account}" account on ${site.name}.`
        throw new CodedError('CONNECTION_NOT_FOUND', message)
      }
      await emit?.(actor, { action: 'cookies.exported', ...namesOf(site) })
      const cookies = unexpired(withoutToken(login.cookies), now()).map(toBrowserCookie)
      const [token] = login.cookies.flatMap(({ tokenFor: origin, value }) =>
        origin ? { origin, value } : [],
      )
      return { cookies, token }
    },

    async bind(target, given, actor) {
      const site = await find(target)
      const bindings = await bind(site, given, actor)
      await noteSetUpByPerson(site)
      return bindings
    },

    async test(target, actor) {
      const site = await find(target)
      if (!site.auth.reconnect) {
        throw new CodedError('INVALID_REQUEST', `${site.name} has no recipe to log in with.`)
      }
      const failure = await reconnects.test(site)
      if (failure) return { ok: false, ...failure }
      await noteSetUpByPerson(site)
      await emit?.(actor, { action: 'connection.renewed', source: 'recipe', ...namesOf(site) })
      return { ok: true }
    },

    async recipeChanged(target) {
      const site = await find(target)
      const all = [await settings.get(site), ...(await settings.list(site.ownerId))]
      for (const saved of all.filter(({ integration }) => integration === site.integration)) {
        await cooldown.clear(runOwnerOf(site.ownerId, saved))
      }
    },

    async share(target, shared, actor) {
      const site = await find(target)
      if (shared) return sharing.start(site, actor)
      if (await sharing.stop(site))
        await emit?.(actor, { action: 'cookies.unshared', ...namesOf(site) })
    },

    async reshare(ownerId) {
      for (const { integration, account } of await settings.list(ownerId)) {
        const site = await siteAccountOf(context, { ownerId, integration, account })
        if (site) await sharing.refresh(site)
      }
    },

    accountOf: async (target) => (await find(target)).account,

    async status(target) {
      const site = await find(target)
      const login = await upgradedLogin(context, site)
      const saved = await settings.get(site)
      const owner = runOwnerOf(site.ownerId, saved)
      const wait = await cooldown.holdOn(owner, saved.bindings)
      const recipe = site.auth.reconnect
      return {
        account: site.account,
        session: isPending(login) ? 'pending' : (login?.state ?? 'none'),
        browserAvailable: browsers.available(),
        connecting: await manualLogins.isOpen(site),
        shared: saved.sharedDomains.length > 0,
        canShare: !site.auth.storageToken,
        hasRecipe: recipe !== undefined,
        steps: recipe?.steps.map((step) => describeStep(step, recipe)) ?? [],
        slots: slotsOf(recipe),
        bindings: saved.bindings,
        unconfirmed: login !== undefined && isUnconfirmed(saved, login),
        latestRun: (await cooldown.latest(owner)) ?? null,
        cooldownUntil: wait?.until ?? null,
        heldBy: wait?.entry
          ? {
              entry: wait.entry,
              integration: await nameOfId(context.definitions, site.ownerId, wait.run.integration),
            }
          : null,
      }
    },

    async close() {
      await Promise.all([reconnects.close(), manualLogins.close()])
    },
  }
}
