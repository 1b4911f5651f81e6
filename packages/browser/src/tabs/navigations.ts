import { checkNavigation, type GuardedContext } from '@workbench/cdp-guard'
import { type CodedError, isCodedError } from '@workbench/common'
import type { Page, Request } from 'playwright-core'
import { ignore } from '../ignore.ts'
import type { Agent, Tab } from './tab.ts'

/** How long a page's wish to navigate may take to become a request. Some never do. */
const EXPECT_MS = 2000
/** How long after its request has ended a page, or the error page in its place, may take to show. */
const ARRIVAL_MS = 5000
/** How long after its request was aborted a download may take to be reported. */
const DOWNLOAD_MS = 250
/** A request whose tab closes may never be reported as over. */
const LONGEST_LOAD_MS = 45_000
const LOCAL_REFUSAL = /^Not allowed to load local resource: (\S+)/

/** The page that a request navigates. It is null for a popup's first, which comes before its page. */
function pageNavigatedBy(request: Request): Page | null | undefined {
  if (!request.isNavigationRequest()) return undefined
  try {
    const frame = request.frame()
    return frame.parentFrame() ? undefined : frame.page()
  } catch {
    return null
  }
}

interface Options {
  /** Without a page, it gives the agent whose tab last asked for a new one. */
  agentOf(page: Page | null): Agent | undefined
  onBlocked(error: CodedError, agent: Agent | undefined): void
  onAskForTab(tab: Tab): void
}

/** How one agent's tabs stand. Each is a `performance.now()`. */
interface Progress {
  expectedUntil: number
  arrivingUntil: number
  arrivedAt: number
}

/** Knows whether any tab of an agent is on its way somewhere, and hears of those refused. */
export function watchNavigations(guarded: GuardedContext, options: Options) {
  const { agentOf, onBlocked, onAskForTab } = options
  const { context } = guarded
  const loads = new Map<Request, { agent: Agent | undefined; startedAt: number }>()
  const byAgent = new Map<string | undefined, Progress>()

  function progressOf(agent: Agent | undefined): Progress {
    const progress = byAgent.get(agent?.id) ?? { expectedUntil: 0, arrivingUntil: 0, arrivedAt: 0 }
    byAgent.set(agent?.id, progress)
    return progress
  }

  function onArrived({ agent }: Tab) {
    Object.assign(progressOf(agent), { arrivedAt: performance.now(), arrivingUntil: 0 })
  }

  function onEnded(request: Request) {
    const load = loads.get(request)
    if (!load) return
    loads.delete(request)
    const progress = progressOf(load.agent)
    const failure = request.failure()?.errorText
    // An aborted request, as for a download, leaves the tab as it was.
    const isAborted = failure === 'net::ERR_ABORTED'
    const wait = isAborted ? DOWNLOAD_MS : progress.arrivedAt < load.startedAt ? ARRIVAL_MS : 0
    progress.arrivingUntil = performance.now() + wait
    const block = failure && guarded.lastBlock(request.url())
    if (block) onBlocked(block, load.agent)
  }

  context.on('request', (request) => {
    const page = pageNavigatedBy(request)
    if (page === undefined) return
    const agent = agentOf(page)
    progressOf(agent).expectedUntil = 0
    loads.set(request, { agent, startedAt: performance.now() })
  })
  context.on('requestfinished', onEnded).on('requestfailed', onEnded)
  // Chromium stops a link to file: or chrome: by itself, and says so only here.
  context.on('console', (message) => {
    // Playwright would keep each logged value until the page navigates.
    for (const value of message.args()) value.dispose().catch(ignore)
    const url = LOCAL_REFUSAL.exec(message.text())?.[1]
    try {
      if (url) checkNavigation(url)
    } catch (error) {
      if (isCodedError(error)) onBlocked(error, agentOf(message.page()))
    }
  })

  return {
    async follow(tab: Tab) {
      const { page } = tab
      function expect(isNewTab: boolean) {
        if (isNewTab) onAskForTab(tab)
        progressOf(tab.agent).expectedUntil = performance.now() + EXPECT_MS
      }
      progressOf(tab.agent).expectedUntil = 0
      onArrived(tab)
      page.on('framenavigated', (frame) => frame === page.mainFrame() && onArrived(tab))
      const cdp = await tab.cdp
      const { targetId } = (await cdp.send('Target.getTargetInfo')).targetInfo
      cdp.on('Page.windowOpen', () => expect(true))
      cdp.on('Page.frameRequestedNavigation', ({ frameId, disposition }) => {
        const isNewTab = disposition === 'newTab' || disposition === 'newWindow'
        if (isNewTab || frameId === targetId) expect(isNewTab)
      })
      await cdp.send('Page.enable')
    },

    /** `since` is a `performance.now()`: loads that began earlier do not count. */
    underWay(agent: Agent, since = 0): boolean {
      const time = performance.now()
      for (const [request, { startedAt }] of loads) {
        if (time - startedAt > LONGEST_LOAD_MS) loads.delete(request)
      }
      const { expectedUntil, arrivingUntil } = progressOf(agent)
      if (time < expectedUntil || time < arrivingUntil) return true
      return [...loads.values()].some(
        (load) => load.agent?.id === agent.id && load.startedAt >= since,
      )
    },
  }
}
