import { hasChromium, launchChromium } from '@workbench/fixtures/chromium'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { watchInput } from './input.ts'

describe.runIf(hasChromium())('watching what a person does', () => {
  let browser
  beforeAll(async () => {
    browser = await launchChromium()
  })
  afterAll(() => browser.close())

  async function open(pages) {
    const context = await browser.newContext()
    await context.route('**', (route) =>
      route.fulfill({
        contentType: 'text/html',
        body: pages[new URL(route.request().url()).pathname] ?? '',
      }),
    )
    const page = await context.newPage()
    const watch = await watchInput(context)
    await page.goto('http://localhost/')
    const seen = () =>
      watch.actions().map((it) => [it.kind, it.target.selector, it.value ?? it.target.label])
    return { page, watch, seen }
  }

  it('names elements by what lasts, and counts a label or Enter once', async () => {
    const { page, watch, seen } = await open({
      '/': `<a href="/">Sign in</a><form onsubmit="return false">
        <label for=":r1:">Name:</label><input id=":r1:" name="f_8a31c">
        <input id="mat-input-7" type="password" placeholder="Secret">
        <label><input type="checkbox" name="remember">Stay</label>
        <button id="ember12">Sign in</button></form><div id="host"></div>
        <script>host.attachShadow({mode: 'open'}).innerHTML = '<input name="code">'</script>`,
    })
    await page.getByLabel('Name').pressSequentially('ada')
    await page.getByPlaceholder('Secret').pressSequentially('pw')
    await page.keyboard.press('Enter')
    await page.getByText('Stay').click({ position: { x: 35, y: 8 } })
    await page.click('button')
    await page.locator('[name=code]').pressSequentially('12')

    await expect.poll(seen).toEqual([
      ['fill', 'form:has(input[type="password"]) input:not([type])', 'ada'],
      ['fill', 'input[type="password"]', 'pw'],
      ['press', 'input[type="password"]', 'Secret'],
      ['click', 'label:has(input[name="remember"])', 'Stay'],
      ['click', 'form:has(input[type="password"]) button:not([type])', 'Sign in'],
      ['fill', 'input[name="code"]', '12'],
    ])
    expect(watch.typed()).toMatchObject([
      { value: 'ada', label: 'Name' },
      { value: 'pw', label: 'Secret', secret: true },
      { value: '12', label: 'code' },
    ])
  })

  it('reads editors, lists, frames and popups, and ignores what a script does', async () => {
    const { page, watch } = await open({
      '/': `<textarea id="plain">old </textarea><select><option>a<option>b</select>
        <div contenteditable aria-label="Body"></div>
        <textarea id="editor" style="opacity: 0" oninput="value = ''"></textarea>
        <input id="shown" type="password"><input id="forged"><a href="/field" target="_blank">Open</a>
        <iframe src="http://127.0.0.1/field"></iframe>`,
      '/field': '<input name="q">',
    })
    await page.evaluate(`forged.value = 'x'; forged.click(); shown.type = 'text'
      forged.dispatchEvent(new InputEvent('input', {bubbles: true}))`)
    await page.press('#plain', 'End')
    await page.keyboard.type('new')
    await page.press('select', 'b')
    await page.getByLabel('Body').pressSequentially('rich')
    await page.locator('#editor').pressSequentially('x = 12')
    await page.keyboard.press('Backspace')
    await page.locator('#shown').pressSequentially('pw')
    await page.frameLocator('iframe').locator('input').pressSequentially('framed')
    const [popup] = await Promise.all([page.waitForEvent('popup'), page.click('a')])
    await expect
      .poll(async () => {
        await popup.fill('input', '')
        await popup.fill('input', 'popped')
        return watch.typed().map(({ value }) => value)
      })
      .toEqual(['old new', 'b', 'rich', 'x = 1', 'pw', 'framed', 'popped'])

    expect(watch.typed().filter(({ secret }) => secret)).toMatchObject([{ value: 'pw' }])
    const places = watch.actions().map(({ place }) => place)
    expect(places.slice(-4)).toEqual(['main', 'frame', 'main', 'popup'])
    watch.stop()
    expect(watch.actions()).toEqual([])
  })
})
