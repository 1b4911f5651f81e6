import { closePage } from '@workbench/common'
import type { CookieConfig } from '@workbench/plugin-sdk'
import type { BrowserContext } from 'playwright-core'

type Probe = NonNullable<NonNullable<CookieConfig['session']>['probe']>

/**
 * Requests the probe in a tab of the context, and stops at the first reply, so that no redirect is
 * followed. Playwright's `context.request` would decode Brotli in Node, whose decoder is unsafe.
 */
export async function passesProbe(context: BrowserContext, url: string, probe: Probe) {
  const page = await context.newPage()
  try {
    const cdp = await context.newCDPSession(page)
    const paused = new Promise<{ requestId: string; responseStatusCode?: number }>((resolve) =>
      cdp.once('Fetch.requestPaused', resolve),
    )
    await cdp.send('Fetch.enable', { patterns: [{ requestStage: 'Response' }] })
    // The reply is never let through, so the navigation ends only by failing.
    const failed = page.goto(url).catch(() => {})
    const reply = await Promise.race([paused, failed.then(() => undefined)])
    if (!reply || !probe.alive.includes(reply.responseStatusCode ?? 0)) return false
    if (!probe.identity) return true

    const { requestId } = reply
    const { body, base64Encoded } = await cdp.send('Fetch.getResponseBody', { requestId })
    const text = base64Encoded ? Buffer.from(body, 'base64').toString() : body
    return new RegExp(probe.identity).test(text)
  } finally {
    await closePage(page)
  }
}
