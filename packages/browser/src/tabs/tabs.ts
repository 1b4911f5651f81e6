import { EventEmitter } from 'node:events'
import type { GuardedContext } from '@workbench/cdp-guard'
import { CodedError, closePage, createQueue } from '@workbench/common'
import type { Page } from 'playwright-core'
import { ignore } from '../ignore.ts'
import { VIEWPORT } from '../live/protocol.ts'
import type { TabInfo } from '../types.ts'
import { createDialogs, type Dialogs, type DialogsOptions } from './dialogs.ts'
import { watchNavigations } from './navigations.ts'
import { describe, type Tab } from './tab.ts'

const MAX_TABS = 10

export interface TabsOptions extends Pick<DialogsOptions, 'answerDialog'> {
  guarded: GuardedContext
  /** The user's pages in all their contexts, which share the limit. */
  userPages: Set<Page>
}

export interface TabEvents {
  /** Another tab, or none, has become the active one. */
  active: []
  /** A dialog now waits for a person, or waits no longer. */
  dialog: []
  notice: [message: string]
  blocked: [error: CodedError]
}

const tabLimit = () =>
  new CodedError(
    'TAB_LIMIT',
    `The browser is at its limit of ${MAX_TABS} tabs. Close one, then try again.`,
  )

export function checkRoom(userPages: Set<Page>) {
  if (userPages.size >= MAX_TABS) throw tabLimit()
}

/** The tabs of one context. A new tab becomes the active one, until it closes. */
export interface Tabs {
  events: EventEmitter<TabEvents>
  /** `underWay` tells whether a tab is loading. With `since`, a `performance.now()`, earlier loads do not count. */
  navigations: { underWay(since?: number): boolean }
  dialogs: Dialogs
  active(): Tab | undefined
  activate(tab: Tab): void
  all(): Tab[]
  /** Throws `TAB_LIMIT`. */
  open(): Promise<Tab>
  /** Callers that race get the same new tab. */
  activeOrNew(): Promise<Tab>
  list(): Promise<TabInfo[]>
}

export function trackTabs({ guarded, userPages, answerDialog }: TabsOptions): Tabs {
  const { context } = guarded
  const events = new EventEmitter<TabEvents>().setMaxListeners(0)
  const notify = (message: string) => events.emit('notice', message)
  const navigations = watchNavigations(guarded, (error) => events.emit('blocked', error))
  const dialogs = createDialogs({ answerDialog, notify, onChange: () => events.emit('dialog') })
  /** In the order in which they were last active. */
  const tabs = new Set<Tab>()
  const queue = createQueue()
  let lastId = 0

  function activate(tab: Tab) {
    tabs.delete(tab)
    tabs.add(tab)
    events.emit('active')
  }

  function forget(tab: Tab) {
    userPages.delete(tab.page)
    if (tabs.delete(tab)) events.emit('active')
  }

  function adopt(page: Page) {
    if (userPages.size >= MAX_TABS) {
      notify(`A new tab was closed: the browser is at its limit of ${MAX_TABS} tabs.`)
      return void closePage(page).catch(ignore)
    }
    const tab = { id: ++lastId, page, cdp: context.newCDPSession(page), popup: tabs.size > 0 }
    userPages.add(page)
    page.on('close', () => forget(tab))
    page.on('crash', () => {
      notify(`Tab ${tab.id} crashed, and was closed.`)
      forget(tab)
      closePage(page).catch(ignore)
    })
    navigations.follow(tab).catch(ignore)
    // A popup may ask for a size of its own, and coordinates assume one size.
    if (tab.popup) page.setViewportSize(VIEWPORT).catch(ignore)
    activate(tab)
  }

  context.on('page', adopt).on('dialog', dialogs.onDialog)
  context.on('close', () => tabs.forEach(forget))

  const active = () => [...tabs].at(-1)

  async function open(): Promise<Tab> {
    checkRoom(userPages)
    const page = await context.newPage()
    const tab = [...tabs].find((candidate) => candidate.page === page)
    if (!tab) throw tabLimit()
    tab.popup = false
    return tab
  }

  return {
    events,
    navigations,
    dialogs,
    active,
    activate,
    all: () => [...tabs],

    open,

    activeOrNew: () => queue(async () => active() ?? open()),

    list(): Promise<TabInfo[]> {
      const info = async (tab: Tab) => ({
        id: tab.id,
        ...(await describe(tab)),
        active: tab === active(),
      })
      return Promise.all([...tabs].sort((a, b) => a.id - b.id).map(info))
    },
  }
}
