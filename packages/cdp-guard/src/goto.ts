import type { Frame, Page, Request, Response } from 'playwright-core'
import type { FailureLog } from './failure-log.ts'
import { checkNavigation } from './navigation.ts'

export type GotoOptions = Parameters<Page['goto']>[1]

const PROXY_REFUSED = 'net::ERR_SOCKS_CONNECTION_FAILED'
const ERROR_PAGE_TIMEOUT_MS = 5000

export const isErrorPage = (frame: Frame) => frame.url().startsWith('chrome-error:')

/** `page.goto`, which throws the guard's own error for the hop that the proxy refused. */
export async function gotoExplained(
  page: Page,
  url: string,
  options: GotoOptions,
  log: FailureLog,
): Promise<Response | null> {
  const { href } = checkNavigation(url)
  let lastHop = href
  let errorPageShown = false

  function onRequest(request: Request): void {
    if (request.isNavigationRequest() && isOfMainFrame(request, page)) lastHop = request.url()
  }
  function onNavigated(frame: Frame): void {
    if (frame === page.mainFrame()) errorPageShown = isErrorPage(frame)
  }

  page.on('request', onRequest).on('framenavigated', onNavigated)
  try {
    return await page.goto(href, options)
  } catch (error) {
    if (!String(error).includes(PROXY_REFUSED)) throw error
    const failure = log.failureOf(lastHop)
    // The error page arrives after the failure, and would interrupt the caller's next navigation.
    if (!errorPageShown) await waitForErrorPage(page)
    throw failure ?? error
  } finally {
    page.off('request', onRequest).off('framenavigated', onNavigated)
  }
}

function isOfMainFrame(request: Request, page: Page): boolean {
  return !request.serviceWorker() && request.frame() === page.mainFrame()
}

async function waitForErrorPage(page: Page): Promise<void> {
  const predicate = (frame: Frame) => frame === page.mainFrame()
  await page
    .waitForEvent('framenavigated', { predicate, timeout: ERROR_PAGE_TIMEOUT_MS })
    .catch(() => undefined)
}
