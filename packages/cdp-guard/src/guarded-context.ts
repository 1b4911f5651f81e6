import { type CodedError, closeContext, isCodedError } from '@workbench/common'
import type {
  Browser,
  BrowserContext,
  BrowserContextOptions,
  Page,
  Response,
} from 'playwright-core'
import { type Endpoint, formatEndpoint } from './addresses.ts'
import { proxySettings } from './chromium.ts'
import { createFailureLog } from './failure-log.ts'
import { connectChecked, type Network } from './gate.ts'
import { type GotoOptions, gotoExplained } from './goto.ts'
import type { Policy } from './policy.ts'
import { startProxy } from './proxy.ts'
import { closeStrayPages } from './stray-pages.ts'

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
  /** Closes the browser, for when the guard can no longer hold. */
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
  // Not sooner: a context that outlived its proxy could reach whoever took the port next.
  context.on('close', () => proxy.close())
  closeStrayPages(context, log, failClosed)

  return {
    context,
    goto: (page, url, gotoOptions) => gotoExplained(page, url, gotoOptions, log),
    lastBlock: log.lastBlock,
    close: () => closeContext(context),
  }
}
