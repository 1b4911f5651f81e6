import { checkNavigation, type GuardedContext } from '@workbench/cdp-guard'
import { type CodedError, isCodedError } from '@workbench/common'
import type { Request } from 'playwright-core'
import { ignore } from '../ignore.ts'
import type { Tab } from './tab.ts'

/** How long a page's wish to navigate may take to become a request. Some never do. */
const EXPECT_MS = 2000
/** How long after its request has ended a page, or the error page in its place, may take to show. */
const ARRIVAL_MS = 5000
/** A request whose tab closes may never be reported as over. */
const LONGEST_LOAD_MS = 45_000
const LOCAL_REFUSAL = /^Not allowed to load local resource: (\S+)/

function isTopLevel(request: Request): boolean {
  if (!request.isNavigationRequest()) return false
  try {
    return request.frame().parentFrame() === null
  } catch {
    // A popup's first request comes before its frame.
    return true
  }
}

/** Knows whether any tab of a context is on its way somewhere, and hears of those refused. */
export function watchNavigations(guarded: GuardedContext, onBlocked: (error: CodedError) => void) {
  const { context } = guarded
  const startedAt = new Map<Request, number>()
  let expectedUntil = 0
  let arrivingUntil = 0
  let arrivedAt = 0

  function onArrived() {
    arrivedAt = performance.now()
    arrivingUntil = 0
  }

  /** False for a request that was no tab's navigation. */
  function onEnded(request: Request): boolean {
    const at = startedAt.get(request)
    if (at === undefined) return false
    // An aborted request, as for a download, leaves the tab as it was.
    const isComing = arrivedAt < at && request.failure()?.errorText !== 'net::ERR_ABORTED'
    arrivingUntil = isComing ? performance.now() + ARRIVAL_MS : 0
    return startedAt.delete(request)
  }

  context.on('page', (page) => {
    onArrived()
    page.on('framenavigated', (frame) => frame === page.mainFrame() && onArrived())
  })
  context.on('request', (request) => {
    if (!isTopLevel(request)) return
    expectedUntil = 0
    startedAt.set(request, performance.now())
  })
  context.on('requestfinished', onEnded)
  context.on('requestfailed', (request) => {
    const block = onEnded(request) && guarded.lastBlock(request.url())
    if (block) onBlocked(block)
  })
  // Chromium stops a link to file: or chrome: by itself, and says so only here.
  context.on('console', (message) => {
    // Playwright would keep each logged value until the page navigates.
    for (const value of message.args()) value.dispose().catch(ignore)
    const url = LOCAL_REFUSAL.exec(message.text())?.[1]
    try {
      if (url) checkNavigation(url)
    } catch (error) {
      if (isCodedError(error)) onBlocked(error)
    }
  })

  function expect() {
    expectedUntil = performance.now() + EXPECT_MS
  }

  return {
    async follow(tab: Tab) {
      expectedUntil = 0
      const cdp = await tab.cdp
      const { targetId } = (await cdp.send('Target.getTargetInfo')).targetInfo
      cdp.on('Page.windowOpen', expect)
      cdp.on('Page.frameRequestedNavigation', ({ frameId }) => frameId === targetId && expect())
      await cdp.send('Page.enable')
    },

    /** `since` is a `performance.now()`: loads that began earlier do not count. */
    underWay(since = 0): boolean {
      const time = performance.now()
      for (const [request, at] of startedAt) {
        if (time - at > LONGEST_LOAD_MS) startedAt.delete(request)
      }
      if (time < expectedUntil || time < arrivingUntil) return true
      return [...startedAt.values()].some((at) => at >= since)
    },
  }
}
