import { readFile } from 'node:fs/promises'
import { hasChromium } from '@workbench/fixtures/chromium'
import { startLoginSite } from '@workbench/fixtures/login-site'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { flawsOf, startBrowserPortal } from './portal-browser-world.ts'
import { button, dialog, MARKUP, row } from './portal-world.ts'

const alert = (page, text) => page.getByRole('alert').getByText(text).waitFor()

describe.runIf(hasChromium())('on a server with no Chromium', () => {
  let site
  let portal
  beforeAll(async () => {
    site = await startLoginSite({ form: 'password' })
    const env = { CHROMIUM_PATH: '/nowhere/chromium' }
    portal = await startBrowserPortal({ sites: { shop: site }, env })
  })
  afterEach(async () => {
    await portal.closePages()
    expect(portal.takeFaults()).toEqual([])
  })
  afterAll(() => portal.close())

  const entries = async () => (await portal.session.request('GET', '/api/vault')).body.entries

  test('the Browser page says how to get it', async () => {
    const page = await portal.open('/browser')
    await page.getByText('apt install chromium').waitFor()
    expect(await button(page, 'Take over').count()).toBe(0)
  })

  test('cookies come in pasted or as a file, and go out as a file', async () => {
    const { username, password } = site
    const body = new URLSearchParams({ username, password })
    const login = await fetch(`${site.url}/login`, { method: 'POST', body, redirect: 'manual' })
    const [cookie] = login.headers.get('set-cookie').split(';')
    const page = await portal.open('/integrations/shop')
    await page.getByText('Logging in here needs Chromium').waitFor()

    const pasted = page.getByLabel('Cookies for')
    await pasted.fill('[{"name":')
    await button(page, 'Import').click()
    await alert(page, 'The JSON is not valid')
    expect(await pasted.inputValue()).toBe('[{"name":')
    await pasted.fill(`Cookie: ${cookie}\n`)
    await button(page, 'Import').click()
    await button(page, 'Export default').waitFor()
    await page.getByText('Auto-reconnect needs Chromium').waitFor()
    expect(await portal.agent.run('shop_me')).toEqual({ result: { username } })

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Export default').click(),
    ])
    const exported = await readFile(await download.path())
    expect(JSON.parse(exported).cookies.map((it) => `${it.name}=${it.value}`)).toEqual([cookie])

    await portal.session.request('DELETE', '/api/connections/shop')
    await page.reload()
    await page.getByText('Logging in here needs Chromium').waitFor()
    const choose = (buffer) =>
      page.locator('[type=file]').setInputFiles({ name: 'c.json', mimeType: 'text/plain', buffer })
    await choose(Buffer.alloc(1_000_001, 'a'))
    await alert(page, 'That file is over 1 MB')
    await choose(Buffer.concat([Buffer.from('\ufeff'), exported]))
    await button(page, 'Export default').waitFor()
    expect(await portal.agent.run('shop_me')).toEqual({ result: { username } })
  })

  test('the vault takes secrets and seeds, shows what uses them, and gives none back', async () => {
    const page = await portal.open('/vault')
    const replies = []
    page.on('response', (response) => replies.push(response.text().catch(() => '')))
    async function submit(fields) {
      for (const [label, text] of Object.entries(fields)) {
        await dialog(page).getByLabel(label, { exact: true }).fill(text)
      }
      await button(page, 'Save').click()
    }

    await page.getByText('Your vault is empty').waitFor()
    await button(page, 'Add entry').click()
    await submit({ Name: '..', Value: 'first-secret' })
    await alert(page, 'needs a letter or a digit')
    await submit({ Name: `${MARKUP}?#%` })
    await row(page, MARKUP).getByText('Not used').waitFor()

    await button(page, 'Add entry').click()
    await page.getByLabel('TOTP seed').check()
    await submit({ Name: ` ${MARKUP}?#% `, Seed: '123 456' })
    await alert(page, 'You have an entry with that name')
    await submit({ Name: 'Phone' })
    await alert(page, /seed/i)
    await submit({ Seed: site.seed })
    await row(page, 'Phone').getByText('TOTP seed').waitFor()

    const bindings = { password: `${MARKUP}?#%` }
    await portal.session.request('PUT', '/api/integrations/shop/reconnect/bindings', { bindings })
    await row(page, MARKUP).getByRole('button', { name: 'Replace' }).click()
    await submit({ Value: 'second-secret' })
    await page.getByRole('dialog').waitFor({ state: 'hidden' })
    await row(page, MARKUP).getByRole('link', { name: 'shop' }).waitFor()
    const replaced = (await entries()).find(({ kind }) => kind === 'secret')
    expect(replaced.updatedAt).toBeGreaterThan(replaced.createdAt)
    expect(await flawsOf(page)).toEqual([])

    const seen = [await page.content(), ...(await Promise.all(replies))].join()
    expect(seen).toContain('"name":"Phone"')
    for (const value of ['first-secret', 'second-secret', site.seed]) {
      expect(seen).not.toContain(value)
    }

    await row(page, MARKUP).getByRole('button', { name: 'Delete' }).click()
    await dialog(page).getByText('stop reconnecting by themselves').waitFor()
    await button(dialog(page), 'Delete').click()
    await row(page, MARKUP).waitFor({ state: 'detached' })
    expect((await entries()).map(({ name }) => name)).toEqual(['Phone'])
  })
})
