import { siteUrl, tokenHeaderOf } from '@workbench/auth-cookie'
import { closePage } from '@workbench/common'
import type { CookieConfig } from '@workbench/plugin-sdk'
import type { BrowserContext } from 'playwright-core'

type Paused = { requestId: string; responseStatusCode?: number }

/**
 * Requests the probe in a tab of the context, and stops at the first reply, so that no redirect is
 * followed. Playwright's `context.request` would decode Brotli in Node, whose decoder is unsafe.
 */
export async function passesProbe(context: BrowserContext, auth: CookieConfig, token?: string) {
  const { probe, dead } = auth.session ?? {}
  if (!probe) return false
  const header = tokenHeaderOf(auth)
  const page = await context.newPage()
  try {
    const cdp = await context.newCDPSession(page)
    const paused = new Promise<Paused>((resolve) =>
      cdp.on('Fetch.requestPaused', (event) => {
        const { requestId, request, responseStatusCode, responseErrorReason } = event
        if (responseStatusCode || responseErrorReason) return resolve(event)
        const headers = Object.entries({
          ...request.headers,
          [header.name]: header.start + token,
        }).map(([name, value]) => ({ name, value }))
        // It fails only if the page has closed.
        cdp.send('Fetch.continueRequest', { requestId, headers }).catch(() => {})
      }),
    )
    const stages = token ? (['Request', 'Response'] as const) : (['Response'] as const)
    await cdp.send('Fetch.enable', { patterns: stages.map((requestStage) => ({ requestStage })) })
    // The reply is never let through, so the navigation ends only by failing.
    const failed = page.goto(siteUrl(auth, probe.path).href).catch(() => {})
    const reply = await Promise.race([paused, failed.then(() => undefined)])
    if (!reply || !probe.alive.includes(reply.responseStatusCode ?? 0)) return false
    if (!probe.identity && !dead?.content) return true

    const { requestId } = reply
    const { body, base64Encoded } = await cdp.send('Fetch.getResponseBody', { requestId })
    const text = base64Encoded ? Buffer.from(body, 'base64').toString() : body
    if (dead?.content && text.includes(dead.content)) return false
    return !probe.identity || new RegExp(probe.identity).test(text)
  } finally {
    await closePage(page)
  }
}
