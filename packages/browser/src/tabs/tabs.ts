import { EventEmitter } from 'node:events'
import type { GuardedContext } from '@workbench/cdp-guard'
import { type CodedError, closePage, createQueue } from '@workbench/common'
import type { Page } from 'playwright-core'
import { ignore } from '../ignore.ts'
import { VIEWPORT } from '../live/protocol.ts'
import type { Agent, TabInfo } from '../types.ts'
import { createDialogs, type Dialogs, type DialogsOptions } from './dialogs.ts'
import { tabRefusal } from './limits.ts'
import { watchNavigations } from './navigations.ts'
import { watchOpeners } from './openers.ts'
import { describe, type Tab } from './tab.ts'

export interface TabsOptions extends Pick<DialogsOptions, 'answerDialog'> {
  guarded: GuardedContext
  /** The user's pages in all their contexts, which share the limit. */
  userPages: Set<Page>
}

/** An event's `agent` is the one whose tab it happened in. */
export interface TabEvents {
  /** A tab has opened, closed or changed hands, or another has become the active one. */
  active: []
  /** A dialog now waits for a person, or waits no longer. */
  dialog: []
  notice: [message: string, agent?: Agent]
  blocked: [error: CodedError, agent?: Agent]
}

/** The tabs of one agent. It never learns of the others. */
export interface OwnTabs {
  /** The one that its commands act on. */
  current(): Tab | undefined
  /** An agent that has none takes over the tabs that the person opened, or else gets a new one. */
  currentOrNew(): Promise<Tab>
  all(): Tab[]
  /** Throws `TAB_LIMIT`. */
  open(): Promise<Tab>
  /** Whether one is loading. With `since`, a `performance.now()`, earlier loads do not count. */
  isLoading(since?: number): boolean
  list(): Promise<TabInfo[]>
}

/** The tabs of one context. A popup belongs to whoever has the tab that opened it. */
export interface Tabs {
  events: EventEmitter<TabEvents>
  dialogs: Dialogs
  /** The one that the live view shows: the last to be opened, activated or used by an agent. */
  active(): Tab | undefined
  /** Shows a tab. No agent's current tab changes. */
  activate(tab: Tab): void
  /** Shows a tab, and makes it the current one of its agent. */
  select(tab: Tab): void
  all(): Tab[]
  /** Opens a tab for the person. It goes to the agent whose tab they see. Throws `TAB_LIMIT`. */
  open(): Promise<Tab>
  /** Callers that race get the same new tab. */
  activeOrNew(): Promise<Tab>
  /** Every tab, with the name of its agent. */
  list(): Promise<TabInfo[]>
  of(agent: Agent): OwnTabs
}

function moveToEnd<T>(set: Set<T>, item: T) {
  set.delete(item)
  set.add(item)
}

function listOf(tabs: Tab[], active: Tab | undefined, withAgents: boolean): Promise<TabInfo[]> {
  const info = async (tab: Tab) => ({
    id: tab.id,
    ...(await describe(tab)),
    active: tab === active,
    ...(withAgents && tab.agent && { agent: tab.agent.name }),
  })
  return Promise.all(tabs.toSorted((a, b) => a.id - b.id).map(info))
}

export function trackTabs({ guarded, userPages, answerDialog }: TabsOptions): Tabs {
  const { context } = guarded
  const events = new EventEmitter<TabEvents>().setMaxListeners(0)
  /** In the order in which they were last shown. */
  const shown = new Set<Tab>()
  /** The same tabs, in the order in which they were last selected. */
  const selected = new Set<Tab>()
  const byPage = new WeakMap<Page, Tab>()
  const opening = new Set<Promise<Tab>>()
  const queue = createQueue()
  let lastId = 0

  const active = () => [...shown].at(-1)
  const ownedBy = (agent?: Agent) => [...selected].filter((tab) => tab.agent?.id === agent?.id)
  const { likelyOwner, ownerOf, onAskForTab } = watchOpeners(context, active)
  function agentOf(page?: Page | null) {
    const tab = page && byPage.get(page)
    return tab ? tab.agent : likelyOwner()
  }
  const refusalFor = (agent?: Agent) => tabRefusal(userPages, ownedBy(agent).length, !!agent)

  const navigations = watchNavigations(guarded, {
    agentOf,
    onBlocked: (error, agent) => events.emit('blocked', error, agent),
    onAskForTab,
  })
  const dialogs = createDialogs({
    answerDialog,
    notify: (message, page) => events.emit('notice', message, agentOf(page)),
    onChange: () => events.emit('dialog'),
  })

  function activate(tab: Tab) {
    if (!shown.has(tab) || tab === active()) return
    moveToEnd(shown, tab)
    events.emit('active')
  }

  function select(tab: Tab) {
    if (selected.has(tab)) moveToEnd(selected, tab)
    activate(tab)
  }

  function forget(tab: Tab) {
    userPages.delete(tab.page)
    selected.delete(tab)
    if (shown.delete(tab)) events.emit('active')
  }

  function adopt(page: Page, agent: Agent | undefined, popup: boolean): Tab {
    const tab: Tab = { id: ++lastId, page, cdp: context.newCDPSession(page), popup, agent }
    byPage.set(page, tab)
    userPages.add(page)
    function onEnded(otherwise?: string) {
      const why = guarded.whyEnded(page)
      const message = why ? `Tab ${tab.id} was closed. ${why.message}` : otherwise
      if (message && shown.has(tab)) events.emit('notice', message, tab.agent)
      forget(tab)
    }
    page.on('close', () => onEnded())
    page.on('crash', () => {
      onEnded(`Tab ${tab.id} crashed, and was closed.`)
      closePage(page).catch(ignore)
    })
    navigations.follow(tab).catch(ignore)
    // A popup may ask for a size of its own, and coordinates assume one size.
    if (popup) page.setViewportSize(VIEWPORT).catch(ignore)
    shown.add(tab)
    selected.add(tab)
    events.emit('active')
    return tab
  }

  async function adoptPopup(page: Page) {
    const opener = await page.opener()
    // A page that `open` asked for is reported before `open` gets it.
    if (!opener) await Promise.allSettled(opening)
    if (byPage.has(page)) return
    const agent = opener ? agentOf(opener) : await ownerOf(page)
    if (page.isClosed()) return
    const refusal = refusalFor(agent)
    if (!refusal) return void adopt(page, agent, true)
    events.emit('notice', `A new tab was closed. ${refusal.message}`, agent)
    await closePage(page)
  }

  context.on('page', (page) => adoptPopup(page).catch(ignore)).on('dialog', dialogs.onDialog)
  context.on('close', () => shown.forEach(forget))

  async function open(agent: Agent | undefined): Promise<Tab> {
    const refusal = refusalFor(agent)
    if (refusal) throw refusal
    const tab = context.newPage().then((page) => adopt(page, agent, false))
    opening.add(tab)
    return tab.finally(() => opening.delete(tab))
  }

  function of(agent: Agent): OwnTabs {
    const all = () => ownedBy(agent)
    const current = () => all().at(-1)

    function takeOver() {
      const unowned = ownedBy(undefined)
      for (const tab of unowned) tab.agent = agent
      if (unowned.length > 0) events.emit('active')
      return current()
    }

    return {
      all,
      current,
      currentOrNew: async () => current() ?? takeOver() ?? open(agent),
      open: () => open(agent),
      isLoading: (since) => navigations.underWay(agent, since),
      list() {
        const active = current() ?? takeOver()
        return listOf(all(), active, false)
      },
    }
  }

  return {
    events,
    dialogs,
    active,
    activate,
    select,
    of,
    all: () => [...shown],
    open: () => open(active()?.agent),
    activeOrNew: () => queue(async () => active() ?? open(undefined)),
    list: () => listOf([...shown], active(), true),
  }
}
