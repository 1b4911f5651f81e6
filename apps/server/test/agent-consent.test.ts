import { CLIENTS } from '@workbench/fixtures/agent'
import { hasChromium, launchChromium } from '@workbench/fixtures/chromium'
import { AGENT_NAME, signInAgent } from '@workbench/fixtures/oauth-agent'
import { signInPage } from '@workbench/fixtures/session'
import { OWNER, startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'

describe.runIf(hasChromium())('consent in Chromium', () => {
  let workbench
  let browser
  let page

  beforeAll(async () => {
    workbench = await startWorkbench()
    browser = await launchChromium()
    page = await browser.newPage()
    await signInPage(page, workbench)
  })
  afterAll(() => Promise.all([browser?.close(), workbench?.close()]))

  test.each(CLIENTS)(
    'the redirect to the %s client completes despite form-action',
    async (kind) => {
      const agent = await signInAgent(`${workbench.url}/mcp`, kind, async (url) => {
        const response = await page.goto(url.href)
        expect(response.headers()['content-security-policy']).toMatch(/form-action '(self|none)'/)
        await page.getByRole('heading', { name: AGENT_NAME }).waitFor()
        await page.getByRole('button', { name: 'Allow', exact: true }).click()
        await page.waitForURL((reached) => reached.pathname === '/callback')
      })
      onTestFinished(() => agent.close())
      expect(await agent.call('whoami')).toMatchObject({ email: OWNER })
    },
  )
})
