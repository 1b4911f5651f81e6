import { type CodedError, closeContext, closePage, isCodedError } from '@workbench/common'
import type {
  Browser,
  BrowserContext,
  BrowserContextOptions,
  Page,
  Response,
} from 'playwright-core'
import { type Endpoint, formatEndpoint } from './addresses.ts'
import { proxySettings } from './chromium.ts'
import { createFailureLog, type FailureLog, keyOf } from './failure-log.ts'
import { connectChecked, type Network } from './gate.ts'
import { type GotoOptions, gotoExplained, isErrorPage } from './goto.ts'
import { isNavigable, schemeRefusal } from './navigation.ts'
import type { Policy } from './policy.ts'
import { startProxy } from './proxy.ts'

/** Playwright's options, less those that the guard decides. */
export type ContextOptions = Omit<
  BrowserContextOptions,
  'proxy' | 'acceptDownloads' | 'clientCertificates'
>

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
  /** Unlike Playwright's own, this also closes a page that is navigating. */
  close(): Promise<void>
}

export interface ContextHost {
  browser: Browser
  network: Network
  /** Closes the whole browser. It is called when the guard can no longer enforce its policy. */
  failClosed(): void
}

export async function openGuardedContext(
  { browser, network, failClosed }: ContextHost,
  policy: Policy,
  options: ContextOptions = {},
): Promise<GuardedContext> {
  const log = createFailureLog()

  async function connect(endpoint: Endpoint) {
    const key = formatEndpoint(endpoint)
    try {
      const socket = await connectChecked(endpoint, policy, network)
      log.forget(key)
      return socket
    } catch (error) {
      if (isCodedError(error)) log.record(key, error)
      throw error
    }
  }

  const proxy = await startProxy({ connect, onDeath: failClosed })
  const context = await browser
    .newContext({ ...options, proxy: proxySettings(proxy), acceptDownloads: false })
    .catch((error) => {
      proxy.close()
      throw error
    })
  // The proxy closes after the context, which could otherwise reach whoever took the port next.
  context.on('close', () => proxy.close())
  closeStrayPages(context, log, failClosed)

  return {
    context,
    goto: (page, url, gotoOptions) => gotoExplained(page, url, gotoOptions, log),
    lastBlock: log.lastBlock,
    close: () => closeContext(context),
  }
}

/**
 * Closes a page that shows a refused scheme. Chromium's blocklist stops most beforehand, but it
 * leaves `blob:` and `data:` open for frames, and a machine's managed policy replaces it.
 */
function closeStrayPages(context: BrowserContext, log: FailureLog, failClosed: () => void): void {
  function inspect(page: Page): void {
    const url = URL.parse(page.url())
    if (!url || isNavigable(url) || isErrorPage(page.mainFrame())) return
    const refusal = schemeRefusal(url)
    log.record(keyOf(url), refusal)
    closePage(page, { reason: refusal.message }).catch(failClosed)
  }

  context.on('page', (page) => {
    page.on('framenavigated', () => inspect(page))
    inspect(page)
  })
}
