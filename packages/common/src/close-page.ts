import { within } from './abort.ts'
import { CodedError } from './errors.ts'

// Chromium forgets a request to close a page when a navigation commits before the page has gone.
// Playwright asks once and then waits for ever, so these functions ask again.

/** The parts of Playwright's `Page` that closing one needs. */
export interface ClosablePage {
  close(options?: { reason?: string }): Promise<void>
  context(): { newCDPSession(page: object): Promise<CdpSession> }
}

interface CdpSession {
  send(method: 'Target.getTargetInfo'): Promise<{ targetInfo: { targetId: string } }>
  send(method: string, params?: object): Promise<unknown>
}

/** Longer than the 500 ms after which Chromium closes a stuck page, which each request restarts. */
const ASK_AGAIN_MS = 1000
const GIVE_UP_MS = 30_000

/** Closes a page, even one that is navigating. Throws `TIMEOUT` if it is still open after 30 s. */
export function closePage(page: ClosablePage, options?: { reason?: string }): Promise<void> {
  return insist(page.close(options), () => [page])
}

/** As `closePage`, for a context and all its pages. */
export function closeContext(context: {
  close(): Promise<void>
  pages(): ClosablePage[]
}): Promise<void> {
  return insist(context.close(), () => context.pages())
}

async function insist(closing: Promise<void>, openPages: () => ClosablePage[]): Promise<void> {
  const asking = setInterval(() => {
    // Asking fails for a page that has just closed.
    for (const page of openPages()) askAgain(page).catch(() => undefined)
  }, ASK_AGAIN_MS)

  try {
    await within(GIVE_UP_MS, closing)
  } catch (cause) {
    if (!(cause instanceof DOMException)) throw cause
    const message = `A page was still open after ${GIVE_UP_MS} ms. Close the browser.`
    throw new CodedError('TIMEOUT', message, { cause })
  } finally {
    clearInterval(asking)
  }
}

async function askAgain(page: ClosablePage): Promise<void> {
  const cdp = await page.context().newCDPSession(page)
  const { targetId } = (await cdp.send('Target.getTargetInfo')).targetInfo
  // A page that keeps navigating could outrun every request, so its loads are held and its scripts
  // stopped. All three go together, since a stuck page does not answer.
  await Promise.all([
    cdp.send('Fetch.enable'),
    cdp.send('Emulation.setScriptExecutionDisabled', { value: true }),
    cdp.send('Target.closeTarget', { targetId }),
  ])
}
