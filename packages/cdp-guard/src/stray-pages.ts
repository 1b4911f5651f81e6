import { closePage } from '@workbench/common'
import type { BrowserContext, Page } from 'playwright-core'
import { type FailureLog, keyOf } from './failure-log.ts'
import { isErrorPage } from './goto.ts'
import { isNavigable, schemeRefusal } from './navigation.ts'

/**
 * Closes a page that shows a refused scheme. Chromium's blocklist stops most beforehand, but it
 * leaves `blob:` and `data:` open for frames, and a machine's managed policy replaces it.
 */
export function closeStrayPages(
  context: BrowserContext,
  log: FailureLog,
  failClosed: () => void,
): void {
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
