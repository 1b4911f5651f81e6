import { createPolicy, type PolicyOptions } from '@workbench/cdp-guard'
import type { Clock, Logger } from '@workbench/common'
import type { FileRoom } from './agent/downloads.ts'
import { createLauncher, type LauncherOptions } from './launcher.ts'
import { createPool } from './pool.ts'
import { createProfiles, forgetSites, type ProfileStore } from './profiles/profiles.ts'
import type { LoginBrowsers, UserBrowser } from './types.ts'
import { createUserBrowser, type LocalBrowser, type UserDeps } from './user-browser.ts'

export interface BrowsersOptions {
  chromium: LauncherOptions
  /** What every context may reach besides public addresses. */
  reach: Omit<PolicyOptions, 'declaredHosts'>
  store: ProfileStore
  /** A browser closes after this long unused. */
  idleMs: number
  profileTtlMs: number
  /** A command that has waited this long behind others is refused. */
  maxWaitMs: number
  /** Asked before each write to a user's profiles. It throws if another process has their browser. */
  beforeWrite?(userId: string): Promise<void>
  /** Whether an agent may still act. The tabs of one that may not are closed. */
  hasAccess?(userId: string, agentId: string): Promise<boolean>
  /** What a user's downloads must fit. Without it, none is kept. */
  fileRoom?(userId: string): Promise<FileRoom>
  log: Logger
  now?: Clock
}

export interface Browsers extends LoginBrowsers {
  of(userId: string): UserBrowser
  /** Whether this process has the user's browser running, or a person has control of it. */
  isOpen(userId: string): boolean
  /** Closes the user's browser, and saves nothing. */
  abandon(userId: string): Promise<void>
  /** Saves and closes every browser. */
  close(): Promise<void>
}

/** Starts no browser until one is needed. */
export function createBrowsers(options: BrowsersOptions): Browsers {
  const { store, idleMs, maxWaitMs, beforeWrite, log, now = Date.now } = options
  const launcher = createLauncher(options.chromium)
  const pool = createPool({ launch: launcher.launch, idleMs })
  const profiles = createProfiles({ store, ttlMs: options.profileTtlMs, beforeWrite, now })
  const policyFor = (declaredHosts: string[]) => createPolicy({ ...options.reach, declaredHosts })
  const { hasAccess = async () => true, fileRoom = async () => ({ largestFile: 0, free: 0 }) } =
    options
  const deps: UserDeps = {
    hasAccess,
    fileRoom,
    pool,
    launcher,
    profiles,
    policyFor,
    maxWaitMs,
    log,
    now,
  }
  const users = new Map<string, LocalBrowser>()

  function userOf(userId: string) {
    const user = users.get(userId) ?? createUserBrowser(userId, deps)
    users.set(userId, user)
    return user
  }
  const of = (userId: string) => userOf(userId).browser

  return {
    of,
    isOpen: (userId) => users.get(userId)?.isOpen() ?? false,
    abandon: (userId) => userOf(userId).abandon(),
    available: launcher.available,
    openPrivate: (request) => userOf(request.userId).openPrivate(request),
    loginCookies: (userId, account) => profiles.login(userId, account).cookies.read(),
    agentCookies: (userId) => of(userId).agentCookies(),
    shareCookies: (userId, domains, cookies) => of(userId).replaceCookies(domains, cookies),
    unshareCookies: (userId, domains) => of(userId).forgetSites(domains),
    forgetLogin: (userId, account, domains) =>
      forgetSites(profiles.login(userId, account), domains),
    copyLogin: profiles.copyLogin,
    dropLogin: profiles.dropLogin,
    close: pool.stop,
  }
}
