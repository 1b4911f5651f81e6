import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import { delimiter, join } from 'node:path'
import { closeContext, closePage } from '@workbench/common'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'

// The fixtures use this package, so it cannot use theirs.
const executablePath =
  process.env.CHROMIUM_PATH ??
  process.env.PATH.split(delimiter)
    .map((directory) => join(directory, 'chromium'))
    .find((path) => existsSync(path))

/** It says when it is leaving and is slow about it, so a close sent then meets a commit. */
const RESTLESS = `<script>
  onpagehide = () => {
    navigator.sendBeacon('/leaving')
    for (const end = Date.now() + 200; Date.now() < end; );
  }
  location.replace('/?' + Math.random())
</script>`

describe.runIf(executablePath || process.env.CI)('a page that is navigating', () => {
  let browser
  const server = createServer(({ url }, response) => {
    if (url === '/leaving') server.emit('leaving')
    response.setHeader('content-type', 'text/html').end(RESTLESS)
  })
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1']
    browser = await chromium.launch({ executablePath, args })
  })
  afterAll(() => Promise.all([browser.close(), server.close()]))

  /** The control: a page that goes on loading after Playwright's own close. */
  async function survivorOf(close) {
    for (let attempt = 0; attempt < 20; attempt++) {
      const page = await (await browser.newContext()).newPage()
      await page.goto(`http://127.0.0.1:${server.address().port}/`, { waitUntil: 'commit' })
      await once(server, 'leaving')
      const goesOn = (async () => {
        for (let loads = 0; loads < 3; loads++) await page.waitForEvent('framenavigated')
      })()
      void close(page)
      if (await goesOn.then(() => true).catch(() => false)) return page
    }
    expect.fail("Playwright's own close worked 20 times. This package may no longer be needed.")
  }

  test("outlives Playwright's page.close, and not closePage", async () => {
    const page = await survivorOf((page) => page.close())
    await closePage(page)
    expect(page.isClosed()).toBe(true)
  })

  test("outlives Playwright's context.close, and not closeContext", async () => {
    let closing
    const page = await survivorOf((page) => (closing = page.context().close()))
    await closeContext({ close: () => closing, pages: () => page.context().pages() })
    expect(page.isClosed()).toBe(true)
  })
})
