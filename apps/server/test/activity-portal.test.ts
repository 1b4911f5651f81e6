import { readFile } from 'node:fs/promises'
import { AxeBuilder } from '@axe-core/playwright'
import { hasChromium } from '@workbench/fixtures/chromium'
import { scrollsSideways, seriousProblems, settled } from '@workbench/fixtures/portal'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { DESK_KEY } from './desk.ts'
import { button, heading, MARKUP, row, startPortal } from './portal-world.ts'

describe.runIf(hasChromium())('activity in the portal', () => {
  let portal
  let person
  let page
  const run = (key, args, tool = 'odd_echo') =>
    portal.workbench.request('POST', '/rest/odd', { key, body: { tool, args } })
  const rowCount = () => expect.poll(() => page.locator('main li').count())

  async function expectSound(name) {
    const looks = { light: { width: 1280, height: 800 }, dark: { width: 360, height: 740 } }
    for (const [colorScheme, size] of Object.entries(looks).reverse()) {
      await page.setViewportSize(size)
      await page.emulateMedia({ colorScheme })
      await settled(page)
      expect(await seriousProblems(new AxeBuilder({ page }).setLegacyMode()), name).toEqual([])
      expect(await scrollsSideways(page), name).toBe(false)
    }
    expect(await page.locator('[class*=injected]').count(), name).toBe(0)
  }

  beforeAll(async () => {
    portal = await startPortal()
    person = await portal.newPerson({ admin: true })
    page = await person.page({ timezoneId: 'Asia/Kathmandu' })
  })
  afterEach(() => expect(portal.takeFaults()).toEqual([]))
  afterAll(() => portal.close())

  test("Home waits for an agent's call, then charts calls and shows what waits", async () => {
    const key = await person.key({ name: MARKUP })
    await person.session.request('POST', '/api/auth/apikey/desk', { values: { key: DESK_KEY } })
    await portal.workbench.request('GET', '/api/connections', { key })
    await page.reload()
    await page.getByText(`${MARKUP} has access`).waitFor()
    await page.getByText('Waiting for a call').waitFor()
    await Promise.all(Array.from({ length: 55 }, () => run(key, { text: 'hi' })))
    await page.getByText(`A call from ${MARKUP} has arrived`).waitFor()

    const careful = await person.key({ name: '=1+1', policy: { effects: { write: 'ask' } } })
    const { approvalId } = (await run(careful, { text: 'hi' })).body
    await run(key, {}, MARKUP)
    await page.reload()
    const review = row(page, '=1+1 asks to run odd_echo').getByRole('link', { name: 'Review' })
    expect(await review.getAttribute('href')).toBe(`/approvals/${approvalId}`)
    await settled(page)
    expect(await page.locator('dd').allInnerTexts()).toEqual(['57', '2'])
    expect(await page.locator('tbody tr').count()).toBe(14)
    await expectSound('Home')
  })

  test('pages and filters live in the address', async () => {
    await page.getByRole('link', { name: 'All activity' }).click()
    await heading(page, 'Activity').waitFor()
    await page.getByRole('radio', { name: 'Calls' }).check()
    await rowCount().toBe(50)
    await settled(page)
    await button(page, 'Older').click()
    await rowCount().toBe(7)

    await button(page, 'Filters').click()
    await page.getByLabel('Outcome').selectOption('Any error')
    await rowCount().toBe(2)
    expect(new URL(page.url()).search).toBe('?kind=call&outcome=error')
    await page.reload()
    await rowCount().toBe(2)
    await page.getByLabel('Through').fill('2020-01-01')
    await page.getByText('Nothing matches').waitFor()
    await page
      .getByLabel('Through')
      .fill(new Date().toLocaleDateString('sv', { timeZone: 'Asia/Kathmandu' }))
    await rowCount().toBe(2)
  })

  test("an admin sees everyone's, and names stay text in the page and the CSV", async () => {
    await page.goto('/activity?kind=change')
    await row(page, 'Created a key: =1+1 (write: ask; destructive: ask)').waitFor()
    expect(await row(page, 'Added a person').count()).toBe(0)
    await page.getByRole('radio', { name: 'Everyone’s' }).check()
    await row(page, `Added a person: ${person.email}`).waitFor()

    await page.goto('/activity?who=everyone&outcome=error')
    await page.getByText(MARKUP, { exact: true }).last().waitFor()
    await expectSound('Activity')
    const downloading = page.waitForEvent('download')
    await button(page, 'Export CSV').click()
    const csv = await readFile(await (await downloading).path(), 'utf8')
    expect(csv.split('\r\n')).toEqual([
      expect.stringMatching(/^\ufeff"time"/),
      expect.stringContaining(`"${MARKUP}"`),
      expect.stringContaining(`"${person.email}","'=1+1"`),
      '',
    ])
  })

  test('a call of an unknown tool shows the account that it named', async () => {
    const body = { tool: 'odd_missing', account: 'work' }
    const key = await person.key({ name: 'script' })
    await portal.workbench.request('POST', '/rest/odd', { key, body })
    await page.goto('/activity?tool=odd_missing')
    await row(page, 'odd_missing').getByText('Account “work” · script, by REST').waitFor()
  })
})
