import type { Policy } from '@workbench/cdp-guard'
import { type Clock, CodedError, createKeyedQueue, type Logger, messageOf } from '@workbench/common'
import type { Page } from 'playwright-core'
import type { FileRoom } from './agent/downloads.ts'
import { createAgentProfile } from './agent/profile.ts'
import { runCommand } from './agent/run-command.ts'
import type { AgentSession } from './agent/session.ts'
import { createControl } from './control.ts'
import type { Launcher } from './launcher.ts'
import { AGENT_VIEW, LIVE_CLOSE } from './live/protocol.ts'
import { openView, type View, type ViewOptions } from './live/view.ts'
import type { OpenContext } from './open-context.ts'
import type { Owner, Pool } from './pool.ts'
import { openPrivateContext } from './private-context.ts'
import { type Profiles, sitesOf } from './profiles/profiles.ts'
import { checkRoom } from './tabs/limits.ts'
import type { Tab } from './tabs/tab.ts'
import type { Command } from './tools/commands.ts'
import type { Agent, PrivateContext, PrivateOptions, UserBrowser } from './types.ts'

const MAX_VIEWERS = 4

export interface UserDeps {
  pool: Pool
  launcher: Launcher
  profiles: Profiles
  policyFor(declaredHosts: string[]): Policy
  maxWaitMs: number
  hasAccess(userId: string, agentId: string): Promise<boolean>
  fileRoom(userId: string): Promise<FileRoom>
  log: Logger
  now: Clock
}

/** A user's browser, with the parts that only the process that runs it can use. */
export interface LocalBrowser {
  browser: UserBrowser
  openPrivate(options: PrivateOptions): Promise<PrivateContext>
  isOpen(): boolean
  /** Closes it, and saves nothing. */
  abandon(): Promise<void>
}

export function createUserBrowser(userId: string, deps: UserDeps): LocalBrowser {
  const { pool, launcher, profiles, policyFor, maxWaitMs, log } = deps
  const control = createControl()
  const commands = createKeyedQueue()
  const userPages = new Set<Page>()
  const privateContexts = new Map<PrivateContext, OpenContext>()
  const views = new Set<View>()
  let running = 0
  const agent = createAgentProfile({
    policy: policyFor([]),
    profile: profiles.agent(userId),
    userPages,
    personInControl: () => control.by() === 'person',
    hasAccess: (agentId) => deps.hasAccess(userId, agentId),
    fileRoom: () => deps.fileRoom(userId),
    onSaveError: (error) =>
      log.warn({ userId, reason: messageOf(error) }, 'A browser profile was not saved'),
  })
  control.events.on('change', (by) => {
    const tabs = agent.current()?.tabs
    if (by !== 'agent' || !tabs) return
    // A dialog that the person leaves open would stop the agent's page for good.
    void tabs.dialogs.dismissAll()
    // The agent carries on where the person left off.
    const shown = tabs.active()
    if (shown) tabs.select(shown)
  })
  const owner: Owner = { saveAndClose: agent.close, isWatched: () => views.size > 0 }

  async function withSession<T>(work: (session: AgentSession) => Promise<T>) {
    const { value: session, release } = await pool.acquire(owner, agent.open)
    return work(session).finally(release)
  }

  async function run(caller: Agent, command: Command, turn: AbortSignal) {
    launcher.check()
    if (command.name === 'close') return closeFor(caller)
    running++
    return withSession((session) => runCommand(session, caller, command, turn)).finally(
      () => running--,
    )
  }

  /** The context closes with the last agent's tabs. One that is in a call may be about to open one. */
  async function closeFor(caller: Agent) {
    const session = agent.current()
    const isOthers = (tab: Tab) => tab.agent !== undefined && tab.agent.id !== caller.id
    if (running > 0 || session?.tabs.all().some(isOthers)) await session?.leave(caller)
    else await agent.close().then(() => pool.closeIfIdle(owner))
    return { closed: true }
  }

  async function openPrivate({
    account,
    hosts,
    ...window
  }: PrivateOptions): Promise<PrivateContext> {
    launcher.check()
    checkRoom(userPages)
    const options = {
      policy: policyFor(hosts),
      profile: profiles.login(userId, account),
      userPages,
    }
    const { value, release } = await pool.acquire(owner, (browser) =>
      openPrivateContext({ ...window, ...options, browser, now: deps.now }),
    )
    const { opened, handle } = value
    privateContexts.set(handle, opened)
    void handle.closed.then(() => privateContexts.delete(handle)).then(release)
    return handle
  }

  function privateView(viewId: string): OpenContext {
    for (const [handle, opened] of privateContexts) if (handle.viewId === viewId) return opened
    throw new CodedError('VIEW_NOT_FOUND', 'That sign-in is no longer open. Start it again.')
  }

  function addView(options: ViewOptions) {
    const [oldest] = views
    if (views.size >= MAX_VIEWERS) {
      oldest?.end(LIVE_CLOSE.overLimit, `A user may have ${MAX_VIEWERS} live views open.`)
    }
    const view = openView({
      ...options,
      onClose() {
        views.delete(view)
        pool.touch(owner)
        options.onClose?.()
      },
    })
    views.add(view)
    return view
  }

  /** Closes everything unsaved. `drop` runs before anything can open again. */
  async function discard(drop: () => Promise<void>) {
    await Promise.all([...privateContexts.keys()].map((handle) => handle.close()))
    await agent.discard(drop)
    control.set('agent')
    await pool.closeIfIdle(owner)
  }

  const browser: UserBrowser = {
    async run(caller, command, signal) {
      const turn = signal ? AbortSignal.any([control.takeover(), signal]) : control.takeover()
      turn.throwIfAborted()
      const deadline = performance.now() + maxWaitMs
      return commands.run(caller.id, () => {
        turn.throwIfAborted()
        if (performance.now() < deadline) return run(caller, command, turn)
        // Its caller may have given up by now, and must not find it done later.
        const message =
          'Your earlier calls kept the browser busy, so this one was not run. Try again.'
        throw new CodedError('BROWSER_BUSY', message)
      })
    },

    async transfer(caller, transfer) {
      const seat = agent.current()?.seatOf(caller)
      if (!seat) throw new CodedError('TOOL_FAILED', 'The browser closed while a file was moved.')
      pool.touch(owner)
      const { id } = transfer
      if (transfer.action === 'read') return seat.downloads.read(id, transfer.offset)
      if (transfer.action === 'write') await seat.uploads.write(id, transfer.index, transfer.data)
      else await Promise.all([seat.uploads.end(id), seat.downloads.end(id)])
      return undefined
    },

    async status() {
      const session = agent.current()
      return {
        available: launcher.available(),
        running: session !== undefined,
        tabs: (await session?.tabs.list()) ?? [],
        control: control.by(),
        sites: await sitesOf(profiles.agent(userId)),
      }
    },

    setControl: async (by) => control.set(by),

    reset: () => discard(() => profiles.dropAll(userId)),

    async checkView(viewId) {
      if (viewId === AGENT_VIEW) launcher.check()
      else privateView(viewId)
    },

    async watch(viewId, viewer) {
      if (viewId !== AGENT_VIEW) return addView({ opened: privateView(viewId), viewer })
      return withSession(async (session) => {
        await session.tabs.activeOrNew()
        function onInput() {
          control.notePresence()
          session.afterUse()
          pool.touch(owner)
        }
        return addView({ opened: session, viewer, control, onInput, onClose: control.watch() })
      })
    },

    agentCookies: agent.cookies,
    replaceCookies: agent.replaceCookies,
    forgetSites: agent.forgetSites,
  }

  return {
    browser,
    openPrivate,
    isOpen: () => pool.has(owner) || control.by() === 'person',
    async abandon() {
      await discard(async () => {})
      await pool.close(owner)
    },
  }
}
