import { closePage } from '@workbench/common'
import { ignore } from '../ignore.ts'
import { describe, type Tab } from '../tabs/tab.ts'
import type { Tabs } from '../tabs/tabs.ts'
import type { LiveTab } from './protocol.ts'

/** Which tab one viewer sees. Among agents' tabs it is the viewer's own choice, which no agent notices. */
export interface TabChoice {
  current(): Tab | undefined
  /** Whether it stays on a chosen tab while agents work in others. */
  isPinned(): boolean
  /** With no id, it follows the active tab again. */
  show(id: number | undefined): void
  /** A popup that the person opens in a pinned tab is shown too, until it closes. */
  noteNewTabs(personInControl: boolean): void
  close(id: number): void
  list(): Promise<LiveTab[]>
}

export function createTabChoice(tabs: Tabs, isPrivate: boolean): TabChoice {
  /** The last that is still open is shown. */
  let chosen: Tab[] = []
  const known = new WeakSet(tabs.all())
  const find = (id?: number) => tabs.all().find((tab) => tab.id === id)
  const pinned = () => chosen.findLast((tab) => tabs.all().includes(tab))
  // Whoever opened a private window holds on to its first page.
  const isClosable = (tab: Tab) => !isPrivate || tab.popup

  return {
    current: () => pinned() ?? tabs.active(),
    isPinned: () => pinned() !== undefined,

    show(id) {
      const tab = find(id)
      if (isPrivate) return tab && tabs.activate(tab)
      chosen = tab ? [tab] : []
    },

    noteNewTabs(personInControl) {
      for (const tab of tabs.all()) {
        if (!known.has(tab) && personInControl && pinned()) chosen.push(tab)
        known.add(tab)
      }
      chosen = chosen.filter(({ page }) => !page.isClosed())
    },

    close(id) {
      const tab = find(id)
      if (tab && isClosable(tab)) closePage(tab.page).catch(ignore)
    },

    list() {
      const info = async (tab: Tab): Promise<LiveTab> => ({
        id: tab.id,
        ...(await describe(tab)),
        popup: tab.popup,
        closable: isClosable(tab),
        agent: tab.agent?.name,
      })
      return Promise.all(
        tabs
          .all()
          .toSorted((a, b) => a.id - b.id)
          .map(info),
      )
    },
  }
}
