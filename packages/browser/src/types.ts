import type { BrowserContext, Cookie, Page } from 'playwright-core'
import type { Controller, LiveEvent, LiveInput } from './live/protocol.ts'
import type { Agent } from './tabs/tab.ts'
import type { Command, CommandResult } from './tools/commands.ts'
import type { Transfer } from './tools/transfers.ts'

export type { Agent, Cookie }

export interface PrivateOptions {
  userId: string
  /** The name of the login profile that seeds the context, such as an account's label. */
  account: string
  /** What the manifest declares, as `host` or `host:port`. These may be private addresses. */
  hosts: string[]
  /** Lets the user watch and type through the live view. */
  live?: boolean
  /** The window closes itself after this long. Its viewer can ask for more time, up to an hour in all. */
  lifeMs?: number
  /** Awaited before the window gets more time. If it throws, the window gets none. */
  beforeExtend?(expiresAt: number): Promise<unknown>
}

/** A context for one login, unknown to the browser tools. */
export interface PrivateContext {
  /** Names its live view, if it was opened with `live`. */
  viewId?: string
  context: BrowserContext
  page: Page
  /** Throws `HOST_NOT_ALLOWED` where the guard refuses. */
  goto(url: string): Promise<void>
  /** Whether the active tab shows a password field. False if the page does not answer. */
  asksForPassword(): Promise<boolean>
  /** When it will close itself: `Infinity` without `lifeMs`. */
  expiresAt(): number
  /** Merges what changed here into the login profile. Call it before `close`. */
  saveProfile(): Promise<void>
  close(): Promise<void>
  /** Resolves however it ends, a crash included. */
  closed: Promise<void>
}

/** What signing in with cookies needs. A domain covers its subdomains. */
export interface LoginBrowsers {
  /** Whether a Chromium is installed. */
  available(): boolean
  /** Throws `BROWSER_UNAVAILABLE` or `TAB_LIMIT`. The browser stays open until this closes. */
  openPrivate(options: PrivateOptions): Promise<PrivateContext>
  /** Starts no browser. */
  loginCookies(userId: string, account: string): Promise<Cookie[]>
  /** Starts no browser. */
  agentCookies(userId: string): Promise<Cookie[]>
  /** Replaces the agent profile's cookies for `domains` with those of `cookies` that belong there. */
  shareCookies(userId: string, domains: string[], cookies: Cookie[]): Promise<void>
  /** Also closes the agents' tabs on `domains`, and drops their storage there. */
  unshareCookies(userId: string, domains: string[]): Promise<void>
  /** Drops those domains' cookies and storage from the login profile. */
  forgetLogin(userId: string, account: string, domains: string[]): Promise<void>
  /** Makes the login profile `to` a copy of `from`. */
  copyLogin(userId: string, from: string, to: string): Promise<void>
  dropLogin(userId: string, account: string): Promise<void>
}

export interface TabInfo {
  id: number
  url: string
  title: string
  active: boolean
  /** The name of the agent that has it. Only the person is told. */
  agent?: string
}

export interface BrowserStatus {
  available: boolean
  /** Whether the agents' context is open. */
  running: boolean
  tabs: TabInfo[]
  control: Controller
  /** The hosts that have cookies or storage in the agent profile. */
  sites: string[]
}

/** Where a live view goes. */
export interface Viewer {
  event(event: LiveEvent): void
  /** Resolves once the frame has left. No other is sent until then. */
  frame(jpeg: Uint8Array): Promise<void>
  /** The view is over, with one of `LIVE_CLOSE`. */
  end(code: number, reason: string): void
}

export interface LiveView {
  input(input: LiveInput): void
  close(): void
}

/** One user's browser. Only plain data crosses this interface, so another process can serve it. */
export interface UserBrowser {
  /** Runs a tool's command in the agent's own tabs. Each agent's commands run one at a time. */
  run(agent: Agent, command: Command, signal?: AbortSignal): Promise<CommandResult>
  /** Moves a chunk of an upload or a download that one of the agent's commands began. */
  transfer(agent: Agent, transfer: Transfer): Promise<string | undefined>
  /** Starts no browser. */
  status(): Promise<BrowserStatus>
  setControl(by: Controller): Promise<void>
  /** Closes the browser, and drops the agent profile and every login profile. */
  reset(): Promise<void>
  /** Throws `VIEW_NOT_FOUND` or `BROWSER_UNAVAILABLE` where `watch` would. */
  checkView(viewId: string): Promise<void>
  watch(viewId: string, viewer: Viewer): Promise<LiveView>
  agentCookies(): Promise<Cookie[]>
  /** Replaces the agent profile's cookies for `domains`. */
  replaceCookies(domains: string[], cookies: Cookie[]): Promise<void>
  /** Closes the agents' tabs on `domains`, and drops their cookies and storage there. */
  forgetSites(domains: string[]): Promise<void>
}
