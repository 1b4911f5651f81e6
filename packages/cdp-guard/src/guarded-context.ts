import { type CodedError, closeContext, closePage, isCodedError } from '@workbench/common'
import type { BrowserContext, BrowserContextOptions, Page, Response } from 'playwright-core'
import { type Endpoint, endpointOf, formatEndpoint } from './addresses.ts'
import { createBlocking } from './blocking.ts'
import type { BlocklistSource } from './blocklist.ts'
import { type Chromium, proxySettings } from './chromium.ts'
import { createFailureLog, keyOf } from './failure-log.ts'
import { connectChecked, type Network } from './gate.ts'
import { type GotoOptions, gotoExplained, isErrorPage } from './goto.ts'
import { checkNavigation, isNavigable, schemeRefusal } from './navigation.ts'
import type { Policy } from './policy.ts'
import { startProxy } from './proxy.ts'

/** Playwright's options, less those that the guard decides. */
export type ContextOptions = Omit<BrowserContextOptions, 'proxy' | 'clientCertificates'>

export interface GuardedContext {
  context: BrowserContext
  /**
   * `page.goto` with a scheme check. Throws `HOST_NOT_ALLOWED` when the URL or a redirect's target
   * is blocked, and `UPSTREAM_UNREACHABLE` when its lookup or connection fails.
   */
  goto(page: Page, url: string, options?: GotoOptions): Promise<Response | null>
  /**
   * The latest `HOST_NOT_ALLOWED` in this context, or the one for this URL's host and port.
   * Its `details` has `host`, `port`, `reason` and, where one opens the host, `setting`.
   */
  lastBlock(url?: string): CodedError | undefined
  /**
   * Why the guard ended a page: `MEMORY_LIMIT`, or `HOST_NOT_ALLOWED` for what it showed. It is
   * known by the time of the page's `crash` or `close` event.
   */
  whyEnded(page: Page): CodedError | undefined
  /** Unlike Playwright's own, this also closes a page that is navigating. */
  close(): Promise<void>
}

export interface ContextHost extends Chromium {
  blocklist?: BlocklistSource | undefined
  network: Network
  /** Closes the whole browser. It is called when the guard can no longer enforce its policy. */
  failClosed(): void
}

export async function openGuardedContext(
  { browser, memory, network, blocklist, failClosed }: ContextHost,
  policy: Policy,
  options: ContextOptions = {},
): Promise<GuardedContext> {
  const log = createFailureLog()
  const blocking = blocklist && createBlocking(blocklist, log)
  const endings = new WeakMap<Page, CodedError>()

  async function connect(endpoint: Endpoint) {
    const key = formatEndpoint(endpoint)
    try {
      await blocking?.check(endpoint)
      const socket = await connectChecked(endpoint, policy, network)
      blocking?.hold(socket, endpoint)
      log.forget(key)
      return socket
    } catch (error) {
      if (isCodedError(error)) log.record(key, error)
      throw error
    }
  }

  const proxy = await startProxy({ connect, onDeath: failClosed })
  const context = await browser
    .newContext({
      ...options,
      proxy: proxySettings(proxy),
      acceptDownloads: options.acceptDownloads ?? false,
    })
    .catch((error) => {
      proxy.close()
      throw error
    })
  // The proxy closes after the context, which could otherwise reach whoever took the port next.
  context.on('close', () => proxy.close())
  closeStrayPages(context, endPage)
  blocking?.watch(context, endPage)
  context.on('page', (page) => {
    function noteKill() {
      const kill = memory?.lastKill()
      if (kill && !endings.has(page)) endings.set(page, kill)
    }
    page.on('crash', noteKill).on('close', () => memory?.endedBrowser() && noteKill())
  })

  function endPage(page: Page, why: CodedError) {
    log.record(keyOf(new URL(page.url())), why)
    endings.set(page, why)
    closePage(page, { reason: why.message }).catch(failClosed)
  }

  async function goto(page: Page, url: string, gotoOptions?: GotoOptions) {
    const target = checkNavigation(url)
    // The cache or a service worker could supply a blocked page with no connection.
    if (target.hostname) await blocking?.check(endpointOf(target))
    return gotoExplained(page, url, gotoOptions, log).catch((error) => {
      throw endings.get(page) ?? error
    })
  }

  return {
    context,
    goto,
    whyEnded: (page) => endings.get(page),
    lastBlock: log.lastBlock,
    close: () => closeContext(context),
  }
}

/**
 * Closes a page that shows a refused scheme. Chromium's blocklist stops most beforehand, but it
 * leaves `blob:` and `data:` open for frames, and a machine's managed policy replaces it.
 */
function closeStrayPages(
  context: BrowserContext,
  endPage: (page: Page, why: CodedError) => void,
): void {
  function inspect(page: Page): void {
    const url = URL.parse(page.url())
    if (!url || isNavigable(url) || isErrorPage(page.mainFrame())) return
    endPage(page, schemeRefusal(url))
  }

  context.on('page', (page) => {
    page.on('framenavigated', () => inspect(page))
    inspect(page)
  })
}
