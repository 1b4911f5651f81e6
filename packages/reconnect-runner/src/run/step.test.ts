import { closePage } from '@workbench/common'
import { hasChromium } from '@workbench/fixtures/chromium'
import { startService } from '@workbench/fixtures/http'
import { describe, expect, it, onTestFinished } from 'vitest'
import { shareBrowser } from '../../test/browser.ts'
import { holdLimits, RUN_MS, STEP_MS } from '../../test/limits.ts'
import { APP, FIELD, FILL, PASSWORD, state } from '../../test/staged.ts'
import { runRecipe } from './run.ts'

const ENTER = { press: 'Enter' }
const reportingForm = (name, fields) =>
  `<form onsubmit="report('${name}'); return false">${fields}</form>`

/** A field that hangs its page at `event`, until `/hanging` answers `true`. */
const hangingField = (event) => `<input id="p" ${event}="hang()" oninput="got()" onkeypress="got()">
  <script>
    const got = () => fetch('/got' + location.search)
    function hang() {
      for (const request = new XMLHttpRequest(); request.responseText !== 'true'; ) {
        request.open('GET', '/hanging' + location.search, false)
        try { request.send() } catch {}
      }
    }
  </script>`

describe.runIf(hasChromium())('steps', () => {
  const newContext = shareBrowser()
  const open = async (body, others = {}) =>
    state(await newContext(), { [`${APP}/`]: body, ...others })

  it('finds controls by their visible label, and prefers the whole label', async () => {
    const { run, seen } = await open(`<body onclick="report(event.target.id)">
      <h1 id="heading">Sign in</h1><button id="hidden" hidden>Sign in</button>
      <button id="longer">Sign in with SSO</button><button id="button"> SIGN\n in </button>
      <a id="link" href="#">Use another&nbsp;account</a><div id="role" role="button">Next</div>
      <p style="height: 3000px"></p><input id="submit" type="submit" value="Verify code">`)
    const labels = ['sign in', '"Sign in"', 'with sso', 'another account', 'next', 'VERIFY']
    expect(await run(labels.map((label) => ({ click: `text=${label}` })))).toMatchObject({
      ok: true,
    })
    await expect.poll(() => seen).toEqual(['button', 'button', 'longer', 'link', 'role', 'submit'])
  })

  it("tries a list in its own order, and clicks an app's kinds of button", async () => {
    const { run, seen } = await open(`<body onclick="report(event.target.id)">
      <button id="broad">Search</button><button id="exact" title="a, b">Go, now</button>
      <input id="input" type="button" value="Next"><p>Continue</p>
      <div id="div" style="cursor: pointer">Continue</div>
      <span id="icon" role="button" aria-label="Log in" style="padding: 9px"></span>`)
    const lists = ['#gone, :is(a, [title="a, b"]), button', '#gone, button', '#gone, text=Go, now']
    await run([...lists, 'text=Next', 'text=Continue', 'text=log in'].map((click) => ({ click })))
    await expect.poll(() => seen).toEqual(['exact', 'broad', 'exact', 'input', 'div', 'icon'])
  })

  it.each([
    ['app.site.test', undefined, 30_000],
    ['sso.test', 'https://sso.test', 200],
  ])('types into the field on %s when `on` is %s', async (host, on, delayMs) => {
    // Both hosts show the same field, and the site's button leaves for the provider a moment later.
    const body = `<input id="p" type="password" oninput="report(location.host)">
      <button onclick="setTimeout(() => location = 'https://sso.test/', ${delayMs})">Go</button>`
    const { run, seen } = await open(body, { 'https://sso.test/': body })
    await run([{ click: 'button' }, { ...FILL, on }], { recipe: { allowHosts: ['sso.test'] } })
    await expect.poll(() => seen).toEqual([PASSWORD, host])
  })

  it('waits for a button to be enabled and uncovered', async () => {
    const { run, seen } = await open(`<body onclick="report(event.target.id)">
      <button id="go" disabled>Go</button><button id="other">Go back</button>
      <div id="cover" style="position: fixed; inset: 0"></div><script>
      setTimeout(() => { go.disabled = false }, 250); setTimeout(() => cover.remove(), 500)</script>`)
    await run([{ click: 'text=Go' }])
    await expect.poll(() => seen).toEqual(['go'])
  })

  it('fills the first input that is visible and editable, in a shadow root too', async () => {
    const { run, page } = await open(`<input hidden><input readonly><input disabled>
      <input type="checkbox"><div><template shadowrootmode="open">${FIELD}</template></div>`)
    await run([{ ...FILL, fill: 'input' }])
    expect(await page.inputValue('#p')).toBe(PASSWORD)
  })

  it('does not fill the page that a click is leaving', async () => {
    const { run, page, seen } = await open(
      '<form action="/next"><input><button>Next</button></form>',
      {
        [`${APP}/next`]: { body: FIELD, delayMs: 300 },
      },
    )
    await run([{ click: 'button' }, { ...FILL, fill: 'input' }])
    expect([await page.inputValue('#p'), seen]).toEqual([PASSWORD, [PASSWORD]])
  })

  it('presses in the field just filled, though the focus has moved', async () => {
    const { run, page, seen } = await open(`${reportingForm('login', FIELD)}
      ${reportingForm('search', '<input id="q">')}<script>p.oninput = () => q.focus()</script>`)
    await page.fill('#p', 'control')
    await page.keyboard.press('Enter')
    await run([FILL, ENTER])
    await expect.poll(() => seen).toEqual(['control', 'search', PASSWORD, 'login'])
  })

  it('skips the press after a skipped fill, and otherwise presses where the focus is', async () => {
    const { run, page, seen } = await open(reportingForm('other', '<input id="q">'))
    await page.focus('#q')
    const skipped = { ...FILL, optional: true, timeoutMs: 100 }
    expect(await run([skipped, ENTER])).toMatchObject({ ok: true, typedSecrets: [] })
    expect(seen).toEqual([])
    await run([ENTER])
    await expect.poll(() => seen).toEqual(['other'])
  })

  it('does not type a value that comes after its step was skipped', async () => {
    const { run, page } = await open(FIELD)
    const limits = holdLimits()
    let release
    const cred = () =>
      new Promise((resolve) => {
        release = () => resolve(PASSWORD)
        void limits.expire(STEP_MS)
      })
    async function isAlive() {
      release()
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)))
      return true
    }
    const step = { ...FILL, optional: true, timeoutMs: STEP_MS }
    expect(await run([step], { credentials: { cred }, isAlive })).toMatchObject({
      typedSecrets: [],
    })
    expect(await page.inputValue('#p')).toBe('')
  })

  it.each([
    ['fill', 'onfocus', FILL],
    ['press', 'onkeydown', ENTER],
  ])('lets no %s land after it timed out in a page that hangs', async (action, event, step) => {
    let isReleased = false
    const service = await startService(({ url }, response) => {
      if (url.startsWith('/hanging')) return void response.end(String(isReleased))
      return response.setHeader('content-type', 'text/html').end(hangingField(event))
    })
    onTestFinished(service.close)
    const requested = (path) =>
      service.requests.map(({ url }) => url).filter((url) => url.startsWith(path))
    const [context, control] = [await newContext(), await (await newContext()).newPage()]
    const page = await context.newPage()
    await Promise.all([
      page.goto(`${service.url}/?guarded`),
      control.goto(`${service.url}/?control`),
    ])
    if (action === 'press') await page.focus('#p')

    const steps = [{ ...step, optional: true, timeoutMs: STEP_MS }]
    const auth = {
      loginUrl: service.url,
      targetDomain: '127.0.0.1',
      session: { dead: { status: [401] } },
      reconnect: { credentials: [{ key: 'password', label: 'Password' }], steps },
    }
    const limits = holdLimits()
    const running = runRecipe({ auth, context, page, credentials: { cred: () => PASSWORD } })
    const controlling = control[action]('#p', 'Enter')
    await expect.poll(() => new Set(requested('/hanging')).size).toBe(2)
    await limits.expire(STEP_MS)
    expect(await running).toMatchObject({ ok: false, step: 1, reason: 'STEP_TIMEOUT' })
    expect(page.isClosed()).toBe(true)

    isReleased = true
    await controlling
    await expect.poll(() => requested('/got')).toEqual(['/got?control'])
  })

  it('stops where the recipe may not go, and names only the host', async () => {
    const link = '<a href="https://evil-site.test/path?ticket=private">Go</a>'
    const others = { 'https://evil-site.test/path': FIELD }
    const steps = [{ click: 'a' }, { waitFor: '#p' }]
    const result = await (await open(link, others)).run(steps, {
      auth: { cookieDomains: ['site.test'] },
    })
    expect(result).toMatchObject({ ok: false, reason: 'HOST_NOT_ALLOWED' })
    expect(result.message).toMatch(/went to evil-site\.test, /)
    const recipe = { allowHosts: ['evil-site.test'] }
    expect(await (await open(link, others)).run(steps, { recipe })).toMatchObject({ ok: true })
  })

  const leaky = () => {
    throw new Error(`Cannot read ${PASSWORD}`)
  }
  it.each([
    ['INVALID_RECIPE', 2, [FILL, { click: 'a[' }], {}],
    ['INVALID_RECIPE', 1, [{ press: 'Return key' }], {}],
    ['INVALID_RECIPE', undefined, [{ goto: '//other.test' }], {}],
    ['CREDENTIAL_UNAVAILABLE', 1, [FILL], { credentials: { cred: leaky } }],
    ['CANCELLED', undefined, [FILL], { signal: AbortSignal.abort() }],
  ])('fails with %s at step %s', async (reason, step, steps, options) => {
    const { run, page } = await open(FIELD)
    const result = await run(steps, options)
    expect(result).toMatchObject({ ok: false, reason, step })
    expect(result.message).not.toContain(PASSWORD)
    expect(page.isClosed()).toBe(true)
  })

  it("ends an optional step at the run's limit", async () => {
    const { run, page } = await open(FIELD)
    const limits = holdLimits()
    const step = { waitFor: '#never', optional: true, timeoutMs: STEP_MS }
    const running = run([step], { recipe: { timeoutMs: RUN_MS } })
    await limits.started(STEP_MS)
    await limits.expire(RUN_MS)
    expect(await running).toMatchObject({ ok: false, reason: 'RUN_TIMEOUT', step: 1 })
    expect(page.isClosed()).toBe(true)
  })

  it('reports a page that closes under it', async () => {
    const { run, page } = await open(FIELD)
    const cred = () => closePage(page).then(() => PASSWORD)
    expect(await run([FILL], { credentials: { cred } })).toMatchObject({ reason: 'BROWSER_FAILED' })
  })
})
