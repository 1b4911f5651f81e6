import { AxeBuilder } from '@axe-core/playwright'
import { hasChromium } from '@workbench/fixtures/chromium'
import { scrollsSideways, seriousProblems, settled } from '@workbench/fixtures/portal'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { prepareViews, VIEWS } from './portal-views.ts'
import { startPortal } from './portal-world.ts'

const WIDE = { width: 1280, height: 800 }
const PHONE = { width: 360, height: 740 }

// Legacy mode runs axe in the page itself, where the default opens another for every run.
const audit = (page) => seriousProblems(new AxeBuilder({ page }).setLegacyMode())

// Loading axe costs several times what a run does, so a second look uses the copy that is there.
const auditAgain = (page) => seriousProblems({ analyze: () => page.evaluate('axe.run()') })

describe.runIf(hasChromium())('every page and dialog', () => {
  let portal
  let open
  beforeAll(async () => {
    portal = await startPortal()
    open = await prepareViews(portal)
  })
  afterAll(() => portal.close())

  test.each(VIEWS)(
    '$name passes axe in both themes, fits a phone, and shows markup as text',
    async (view) => {
      const page = await open(view, WIDE)
      await page.emulateMedia({ colorScheme: 'light' })
      expect.soft(await audit(page), 'light').toEqual([])

      await page.setViewportSize(PHONE)
      await page.emulateMedia({ colorScheme: 'dark' })
      expect.soft(await auditAgain(page), 'dark').toEqual([])
      expect.soft(await scrollsSideways(page)).toBe(false)
      expect.soft(await page.locator('[class*=injected]').count()).toBe(0)
      expect.soft(portal.takeFaults()).toEqual([])
    },
  )

  test('and those checks fail on a page that is spoilt', async () => {
    const page = await portal.newPage(undefined, { viewport: PHONE })
    const guarded = await portal.newPage()
    const unguarded = await portal.newPage(undefined, { bypassCSP: true })
    for (const each of [page, guarded, unguarded]) {
      await each.goto('/login')
      await settled(each)
    }

    await page.evaluate(() => {
      document.body.append(document.createElement('button'))
      document.body.style.width = '500px'
    })
    expect(await audit(page)).toEqual([expect.stringContaining('button-name')])
    expect(await auditAgain(page)).toEqual([expect.stringContaining('button-name')])
    expect(await scrollsSideways(page)).toBe(true)

    const callOut = (url) =>
      fetch(url, { mode: 'no-cors' }).then(
        () => 'sent',
        () => 'blocked',
      )
    expect(await guarded.evaluate(callOut, portal.desk.url)).toBe('blocked')
    expect(portal.takeFaults().join()).toContain('Content Security Policy')
    expect(await unguarded.evaluate(callOut, portal.desk.url)).toBe('sent')
    expect(portal.takeFaults()).toContain(`Request: ${portal.desk.url}/`)
  })
})
