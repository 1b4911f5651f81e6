import { closeContext } from '@workbench/common'
import { launchPlainChromium } from '@workbench/fixtures/chromium'
import { afterAll, beforeAll, onTestFinished } from 'vitest'

/** Shares one Chromium between a suite's tests. What it returns opens a context for one test. */
export function shareBrowser() {
  let browser
  beforeAll(async () => {
    browser = await launchPlainChromium()
  })
  afterAll(() => browser.close())

  return async (options?) => {
    const context = await browser.newContext(options)
    onTestFinished(() => closeContext(context))
    return context
  }
}
