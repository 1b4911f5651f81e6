import { hasChromium } from '@workbench/fixtures/chromium'
import { startService } from '@workbench/fixtures/http'
import { startLoginSite } from '@workbench/fixtures/login-site'
import { pluginFiles } from '@workbench/fixtures/login-site/plugin'
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { flawsOf, PHONE, picture, startBrowserPortal } from './portal-browser-world.ts'
import { button, dialog, MARKUP } from './portal-world.ts'

/** Tells the test, after each event, what it holds. Its second field is centred on FIELD. */
const FORM = `<!doctype html><meta charset="utf-8"><title>${MARKUP}</title>
<body style="margin: 0; height: 3000px; background: #08f">
<input id="first" autofocus>
<input id="second" style="position: absolute; left: 900px; top: 280px; width: 200px; height: 40px">
<script>
  let sent = Promise.resolve()
  let clicks = 0
  onmousedown = ({ detail }) => { clicks = detail }
  for (const type of ['input', 'focusin', 'mouseup', 'scroll']) addEventListener(type, () => {
    const state = { first: first.value, second: second.value, focus: document.activeElement.id, clicks, scrollY }
    sent = sent.then(() => fetch('/state', { method: 'POST', body: JSON.stringify(state) }))
  })
</script>`
/** A login that asks as it loads and as it is sent. Its code field drops all but letters. */
const LOGIN = `<!doctype html><meta charset="utf-8"><title>Asking</title>
<input id="code" value="ab" oninput="tell({ typing: value }); if (/[^\\p{L}]/u.test(value)) value = value.replace(/[^\\p{L}]/gu, '')"
  onkeydown="event.key === 'Enter' && tell({ code: value, sure: confirm('End your other session?'), name: prompt('Device?', 'Laptop') })">
<script>
  const tell = (state) => fetch('/state', { method: 'POST', body: JSON.stringify(state) })
  alert(${JSON.stringify(MARKUP)})
  code.focus()
  code.setSelectionRange(2, 2)
  onbeforeunload = (event) => event.preventDefault()
  tell({ loaded: true })
</script>`
const FIELD = { x: 1000 / 1280, y: 300 / 800 }

async function placeOfField(page) {
  const { x, y, width, height } = await picture(page).boundingBox()
  return [x + width * FIELD.x, y + height * FIELD.y]
}

describe.runIf(hasChromium())("the agents' browser", () => {
  let form
  let shop
  let portal
  let state
  beforeAll(async () => {
    shop = await startLoginSite({ form: 'password' })
    form = await startService(({ url, body }, response) => {
      if (url === '/state') state = JSON.parse(body)
      return response.setHeader('content-type', 'text/html').end(url === '/login' ? LOGIN : FORM)
    })
    const auth = { type: 'cookie', loginUrl: `${form.url}/login`, targetDomain: '127.0.0.1' }
    const asking = { pluginFiles: (name) => pluginFiles(name, auth, form.url), close() {} }
    const env = { BROWSER_LOOPBACK_ALLOW_PORTS: `${form.port},${shop.port}` }
    portal = await startBrowserPortal({ sites: { shop, asking }, env })
  })
  afterEach(async () => {
    await portal.closePages()
    await portal.session.request('POST', '/api/browser/control', { by: 'agent' })
    expect(portal.takeFaults()).toEqual([])
  })
  afterAll(() => Promise.all([portal.close(), form.close()]))

  const navigate = (url) => portal.agent.run('browser_navigate', { url })
  const reaches = (part) => expect.poll(() => state, { timeout: 15_000 }).toMatchObject(part)
  const keyboard = (page) => page.getByLabel('Type into the page')

  async function takeOver(options) {
    state = undefined
    await navigate(form.url)
    const page = await portal.open('/browser', options)
    await button(page, 'Take over').click()
    await keyboard(page).waitFor()
    return page
  }

  test('appears once an agent opens a page, and is theirs until a person takes over', async () => {
    await portal.agent.run('browser_close')
    const page = await portal.open('/browser')
    await page.getByText('The browser is not open').waitFor()
    await navigate(`${form.url}/orders?page=2`)
    await picture(page, MARKUP).waitFor()
    expect(await page.getByLabel('Address').inputValue()).toBe(`${form.url}/orders?page=2`)
    const blueAtCentre = () =>
      picture(page).evaluate((canvas) => canvas.getContext('2d').getImageData(640, 400, 1, 1).data)
    await expect
      .poll(blueAtCentre, { timeout: 15_000 })
      .toSatisfy((pixel) => pixel[0] < 20 && pixel[2] > 235)

    await page.mouse.dblclick(...(await placeOfField(page)))
    await button(page, 'Take over').click()
    await keyboard(page).focus()
    await page.keyboard.type('a')
    await reaches({ first: 'a', clicks: 0 })
    expect(await navigate(form.url)).toMatchObject({ error: 'BROWSER_BUSY' })
    expect(await flawsOf(page)).toEqual([])

    await button(page, 'Hand back').click()
    await keyboard(page).waitFor({ state: 'detached' })
    expect(await navigate(form.url)).toHaveProperty('result')
  })

  test('takes the mouse, keys, a paste and an input method, and lets the keyboard out', async () => {
    const page = await takeOver({ permissions: ['clipboard-write', 'clipboard-read'] })
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key)
    }
    async function paste(text) {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text)
      await press('ControlOrMeta+v')
    }

    await page.mouse.dblclick(...(await placeOfField(page)))
    await reaches({ focus: 'second', clicks: 2 })
    await page.keyboard.type('gone')
    await press('ControlOrMeta+a')
    await page.keyboard.type('Café 1x')
    await press('Backspace', 'Shift+Tab')
    await reaches({ second: 'Café 1', focus: 'first' })

    await paste('x'.repeat(10_001))
    await page.getByText('Nothing was pasted').waitFor()
    await paste('p&ss 🔑\n')
    await reaches({ first: 'p&ss 🔑' })

    const cdp = await page.context().newCDPSession(page)
    for (const text of ['n', 'に', 'にほん']) {
      await cdp.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 })
    }
    await reaches({ first: 'p&ss 🔑にほん' })
    await cdp.send('Input.insertText', { text: '日本' })
    await press('!')
    await reaches({ first: 'p&ss 🔑日本!' })

    await page.mouse.move(...(await placeOfField(page)))
    await page.mouse.wheel(0, 200)
    await expect.poll(() => state.scrollY, { timeout: 15_000 }).toBeGreaterThan(200)

    const isTrapped = () => keyboard(page).evaluate((field) => field === document.activeElement)
    await press('Tab')
    expect(await isTrapped()).toBe(true)
    await press('Escape', 'Tab')
    expect(await isTrapped()).toBe(false)
  })

  test("a login shows the site's dialogs to the person, and takes dead keys", async () => {
    const page = await portal.open('/integrations/asking')
    const question = (text) => page.getByRole('alertdialog').filter({ hasText: text })
    await button(page, 'Open the login page').click()
    await question(MARKUP).waitFor()
    expect(await flawsOf(page)).toEqual([])
    await button(question(MARKUP), 'OK').click()
    await reaches({ loaded: true })

    // Opened anew, the view takes the focus by itself, with no click.
    await page.reload()
    await button(page, 'Open the login page').click()
    await keyboard(page).waitFor()
    const cdp = await page.context().newCDPSession(page)
    for (const [accent, text] of ['´é', '^ô']) {
      await cdp.send('Input.imeSetComposition', {
        text: accent,
        selectionStart: 1,
        selectionEnd: 1,
      })
      await cdp.send('Input.insertText', { text })
    }
    await reaches({ typing: 'abéô' })

    await page.keyboard.press('Enter')
    await question('End your other session?').waitFor()
    await page.keyboard.press('Escape')
    expect(await question('Device?').getByLabel('Your answer').inputValue()).toBe('Laptop')
    await page.keyboard.type('Phone\n')
    await reaches({ code: 'abéô', sure: false, name: 'Phone' })

    await button(page, 'Reload').click()
    await button(question('Leave this page?'), 'Stay').click()
    await page.getByRole('alertdialog').waitFor({ state: 'detached' })
    await page.keyboard.type('c')
    await reaches({ typing: 'abéôc' })
    await button(page, 'Cancel').click()
  })

  test("takes a phone's taps, swipes and keyboard", async () => {
    const page = await takeOver({ viewport: PHONE, hasTouch: true, isMobile: true })
    const [x, y] = await placeOfField(page)
    await page.touchscreen.tap(x, y)
    await reaches({ focus: 'second', clicks: 1 })

    // A phone's keyboard edits the field, and names no key.
    const cdp = await page.context().newCDPSession(page)
    const erase = { type: 'keyDown', key: 'Unidentified', commands: ['deleteBackward'] }
    await cdp.send('Input.insertText', { text: 'hello' })
    await cdp.send('Input.dispatchKeyEvent', erase)
    await cdp.send('Input.dispatchKeyEvent', erase)
    await cdp.send('Input.insertText', { text: 'p' })
    await reaches({ second: 'help' })

    await cdp.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] })
    const touchPoints = [{ x, y: y - 50 }]
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints })
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
    await expect.poll(() => state.scrollY, { timeout: 15_000 }).toBeGreaterThan(100)
  })

  test('comes back after a dropped connection, and says when it has ended', async () => {
    const page = await takeOver({
      prepare: (page) =>
        page.addInitScript(() => {
          window.WebSocket = new Proxy(WebSocket, {
            construct: (Socket, args) => (window.socket = new Socket(...args)),
          })
        }),
    })
    await keyboard(page).focus()
    let resume
    const resumed = new Promise((resolve) => {
      resume = resolve
    })
    await page.route('**/ticket', (route) => resumed.then(() => route.continue()))
    await page.evaluate(() => window.socket.close())
    await page.getByText('Reconnecting…').waitFor()
    resume()
    await page.getByText('Reconnecting…').waitFor({ state: 'detached' })
    await page.keyboard.type('back')
    await reaches({ first: 'back' })

    await page.goto('/integrations/shop')
    await button(page, 'Open the login page').click()
    await picture(page, 'Sign in').waitFor()
    await portal.session.request('POST', '/api/auth/cookie/shop/cancel')
    await page.getByText('The live view has ended').waitFor()
    await button(page, 'Open it again').click()
    await keyboard(page).waitFor()
    await button(page, 'Cancel').click()
  })

  test('holds a login only while the person shares it, and across a Reset', async () => {
    const body = new URLSearchParams({ username: shop.username, password: shop.password })
    const login = await fetch(`${shop.url}/login`, { method: 'POST', body, redirect: 'manual' })
    const [text] = login.headers.get('set-cookie').split(';')
    await portal.session.request('POST', '/api/integrations/shop/session/import', { text })
    onTestFinished(() => portal.session.request('DELETE', '/api/connections/shop'))
    const landing = async () => (await navigate(`${shop.url}/home`)).result.title
    const page = await portal.open('/integrations/shop')
    async function share(checked) {
      const name = 'Let agents browse this site as me'
      await page.getByRole('switch', { name }).click()
      await page.getByRole('switch', { name, checked }).waitFor()
    }

    expect(await landing()).toBe('Sign in')
    await share(true)
    expect(await landing()).toBe('Home')
    await share(false)
    expect(await landing()).toBe('Sign in')

    await share(true)
    await page.goto('/browser')
    await page.getByText('Data from 1 site').waitFor()
    await button(page, 'Reset the browser').click()
    await button(dialog(page), 'Reset').click()
    await page.getByText('The browser is not open').waitFor()
    await page.getByText('Data from 1 site').waitFor()

    await portal.session.request('PUT', '/api/integrations/shop/session/shared', { shared: false })
    await page.reload()
    await page.getByText('No site data').waitFor()
  })
})
