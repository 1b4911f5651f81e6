import { connectAgent } from '@workbench/fixtures/agent'
import { hasChromium } from '@workbench/fixtures/chromium'
import { startService } from '@workbench/fixtures/http'
import { pluginFiles } from '@workbench/fixtures/login-site/plugin'
import { redeemLink } from '@workbench/fixtures/session'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { flawsOf, PHONE, picture, startBrowserPortal } from './portal-browser-world.ts'
import { button, dialog, MARKUP } from './portal-world.ts'

/** Each control is a row, 50 pixels high. The page tells the test of their events. */
const CONTROLS = `<style>body { margin: 0 } body > :not(script) { display: block; box-sizing: border-box; width: 640px; height: 50px; border: 0 }</style>
<script>
  let sent = Promise.resolve()
  for (const type of ['input', 'change', 'keydown']) addEventListener(type, ({ target, key }) => {
    if (key && key !== 'Escape') return
    const body = type + ' ' + target.value
    sent = sent.then(() => fetch('/event', { method: 'POST', body }))
  })
</script><body>`
const PAGES = {
  '/login': `<title>Login</title>${CONTROLS}
    <select aria-label="Office"><option>Berlin<option hidden>Secret<optgroup label="Asia">
      <option disabled>Osaka<option value="tyo">Tokyo</optgroup><option>${MARKUP.replaceAll('<', '&lt;')}</select>
    <iframe id="inner"></iframe><script>inner.src = 'http://frame.localhost:' + location.port + '/inner'</script>
    <input type="date" aria-label="Born" value="2001-02-03" onclick="showPicker()">
    <input type="file">
    <button onclick="window.open('/trap')">Help</button>`,
  '/inner': `${CONTROLS}<select><option>one<option>two</select>`,
  '/trap': '<title>Trap</title><script>setInterval(() => alert("Stay"), 300)</script>',
  // It stops by itself, so that a broken cap cannot take the machine's memory.
  '/greedy': `<script>kept = []; for (let i = 0; i < 50; i++) kept.push(new Uint8Array(1e7).fill(1)); for (;;);</script>`,
}

describe.runIf(hasChromium())('the live view as a browser', () => {
  let site, portal, second
  beforeAll(async () => {
    site = await startService(({ url }, response) =>
      response.setHeader('content-type', 'text/html').end(PAGES[url] ?? `<title>At ${url}</title>`),
    )
    const auth = { type: 'cookie', loginUrl: `${site.url}/login`, targetDomain: '127.0.0.1' }
    const desk = { pluginFiles: (name) => pluginFiles(name, auth, site.url), close() {} }
    const env = { BROWSER_LOOPBACK_ALLOW_PORTS: `${site.port}`, BROWSER_PAGE_MEMORY_MB: '256' }
    portal = await startBrowserPortal({ sites: { desk }, env })
    const { secret } = (await portal.session.request('POST', '/api/keys', { name: 'Laptop' })).body
    second = await connectAgent(`${portal.workbench.url}/mcp`, secret)
  })
  afterEach(async () => {
    await portal.closePages()
    await portal.session.request('POST', '/api/browser/control', { by: 'agent' })
    expect(portal.takeFaults()).toEqual([])
  })
  afterAll(async () => {
    await second.close()
    await Promise.all([portal.close(), site.close()])
  })

  const navigate = (agent, url) => agent.run('browser_navigate', { url })
  const titleFor = async (agent) => (await agent.run('browser_read_text')).result.title
  const tab = (page, name) => page.getByRole('list', { name: 'Tabs' }).getByRole('button', { name })
  async function go(page, address) {
    await page.getByLabel('Address').fill(address)
    await page.keyboard.press('Enter')
  }

  test('the address bar shows where an address led, and the end of a long host', async () => {
    const host = `bank.example.${'padding.'.repeat(20)}localhost:${site.port}`
    const script = `location = 'http://${host}/in'`
    PAGES['/onward'] = `<script>${script}</script>`
    await navigate(portal.agent, `${site.url}/first`)
    const page = await portal.open('/browser')
    await button(page, 'Take over').click()
    await page.getByLabel('Type into the page').waitFor()
    await go(page, `${site.url}/onward`)
    await expect.poll(() => page.getByLabel('Address').inputValue()).toBe(`http://${host}/in`)
    await page.getByLabel('Address').blur()
    const text = await page.locator('bdi', { hasText: host }).boundingBox()
    const bar = await page.getByLabel('Address').boundingBox()
    expect(text.width).toBeGreaterThan(bar.width)
    expect(Math.floor(text.x + text.width)).toBeLessThanOrEqual(Math.ceil(bar.x + bar.width))
  })

  test("shows whose each tab is, and watching one changes no agent's tab", async () => {
    await navigate(second, `${site.url}/old`)
    await second.run('browser_tabs', { action: 'open', url: `${site.url}/new` })
    await navigate(portal.agent, `${site.url}/first`)
    const page = await portal.open('/browser')
    await picture(page, 'At /first').waitFor()
    await tab(page, 'At /old Laptop').press('Enter')
    await picture(page, 'At /old').waitFor()
    expect(await titleFor(second)).toBe('At /new')
    await navigate(portal.agent, `${site.url}/second`)
    await tab(page, 'At /second').waitFor()
    expect(await picture(page, 'At /old').count()).toBe(1)
    expect(await tab(page, 'Close').count()).toBe(0)
    await button(page, 'Follow agents').click()
    await picture(page, 'At /second').waitFor()

    await button(page, 'Take over').click()
    await tab(page, 'At /old Laptop').click()
    await tab(page, 'Close At /old').waitFor()
    await picture(page, 'At /old').waitFor()
    await go(page, `127.0.0.1:${site.port}/typed`)
    await picture(page, 'At /typed').waitFor()
    await button(page, 'Back').click()
    await picture(page, 'At /old').waitFor()
    await button(page, 'Forward').click()
    await picture(page, 'At /typed').waitFor()
    for (const [address, why] of [
      ['file:///nothing', 'Only http and https'],
      [portal.workbench.url, "this server's own address"],
    ]) {
      await go(page, address)
      await page.getByText(why).waitFor()
    }
    await button(page, 'Hand back').click()
    await button(page, 'Take over').waitFor()
    expect(await titleFor(second)).toBe('At /new')
  })

  test('a login on a phone has lists, pickers, a way out of a popup, and more time', async () => {
    const page = await portal.open('/integrations/desk', { viewport: PHONE })
    await button(page, 'Open the login page').click()
    await picture(page, 'Login').waitFor()
    await button(page, 'Zoom out').click()
    await expect.poll(() => site.requests.some(({ url }) => url === '/inner')).toBe(true)
    await page.getByText('Connecting…').waitFor({ state: 'detached' })
    async function clickRow(row) {
      const { width, height } = await picture(page).boundingBox()
      await picture(page).click({ position: { x: width / 20, y: (height * (row + 0.5)) / 16 } })
    }
    const events = () => site.requests.filter(({ url }) => url === '/event').map(({ body }) => body)
    const told = []
    async function expectChoice(value) {
      told.push(`input ${value}`, `change ${value}`)
      await expect.poll(events).toEqual(told)
    }

    await clickRow(0)
    const list = page.getByRole('listbox', { name: 'Office' })
    await list.getByRole('group', { name: 'Asia' }).waitFor()
    expect(await list.getByRole('option').allTextContents()).toEqual([
      'Berlin',
      'Osaka',
      'Tokyo',
      MARKUP,
    ])
    await page.keyboard.press('Escape')
    await list.waitFor({ state: 'detached' })
    await page.keyboard.press('Space')
    await list.waitFor()
    for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key)
    await expectChoice('tyo')

    await clickRow(1)
    await page.getByRole('option', { name: 'two' }).click()
    await expectChoice('two')

    await clickRow(2)
    await page.getByLabel('Born').fill('1999-12-31')
    await button(page, 'Choose').click()
    await expectChoice('1999-12-31')

    await clickRow(3)
    await page.getByText('The page asks for a file').waitFor()
    await button(page, 'Dismiss').click()

    await clickRow(4)
    await page.getByRole('alertdialog').waitFor()
    expect(await tab(page, 'Close').count()).toBe(1)
    await tab(page, 'Close').click()
    await picture(page, 'Login').waitFor()
    await page.getByRole('alertdialog').waitFor({ state: 'detached' })

    const login = async () =>
      (await portal.session.request('POST', '/api/auth/cookie/desk/start', {})).body
    const before = await login()
    expect(await button(page, 'Keep it open').count()).toBe(0)
    await page.clock.setSystemTime(Date.now() + 9 * 60_000)
    await page.getByText('This window closes in less than a minute').waitFor()
    await clickRow(0)
    await list.waitFor()
    expect(await flawsOf(page)).toEqual([])
    await button(page, 'Keep it open').click()
    await button(page, 'Keep it open').waitFor({ state: 'detached' })
    expect((await login()).expiresAt).toBeGreaterThan(before.expiresAt)

    await go(page, `${site.url}/greedy`)
    await page.getByText('more than its 256 MB of memory').waitFor()
    await page.getByText('The live view has ended').waitFor()
    expect((await login()).viewId).not.toBe(before.viewId)
  })

  test('tells the call whose page took too much memory, and other tabs go on', async () => {
    await navigate(second, `${site.url}/calm`)
    expect(await navigate(portal.agent, `${site.url}/greedy`)).toMatchObject({
      reason: 'MEMORY_LIMIT',
      message: expect.stringContaining('BROWSER_PAGE_MEMORY_MB'),
    })
    expect(await titleFor(second)).toBe('At /calm')
    expect(await navigate(portal.agent, site.url)).toHaveProperty('result')
  })

  test('an admin blocks a domain, also in a tab that is open, and unblocks it', async () => {
    const url = `http://www.ads.localhost:${site.port}/`
    expect(await navigate(second, url)).toHaveProperty('result')
    const page = await portal.open('/admin')
    await button(page, 'Block domains').click()
    const field = dialog(page).getByLabel('Domains')
    await field.fill('fine.test ex*.test')
    await button(dialog(page), 'Block').click()
    await page.getByText('"ex*.test" is not a domain').waitFor()
    await field.fill('HTTPS://Ads.localhost./a,b, bücher.test;other.test\n')
    await button(dialog(page), 'Block').click()
    await button(page, 'Unblock ads.localhost').waitFor()
    const PATH = '/api/admin/blocked-domains'
    const domains = ['ads.localhost', 'other.test', 'xn--bcher-kva.test']
    expect((await portal.session.request('GET', PATH)).body).toEqual({ domains })

    const tabs = async () =>
      JSON.stringify((await portal.session.request('GET', '/api/browser')).body.tabs)
    await expect.poll(tabs).not.toContain('ads.localhost')
    expect(await navigate(second, url)).toMatchObject({
      error: 'HOST_NOT_ALLOWED',
      reason: 'blocked-by-admin',
    })
    const { link } = (
      await portal.session.request('POST', '/api/admin/users', { email: 'bo@example.com' })
    ).body
    const member = await redeemLink(portal.workbench, link)
    expect((await member.request('DELETE', `${PATH}/ads.localhost`)).status).toBe(403)

    await button(page, 'Unblock ads.localhost').click()
    await button(page, 'Unblock ads.localhost').waitFor({ state: 'detached' })
    expect(await navigate(second, url)).toHaveProperty('result')
  })
})
