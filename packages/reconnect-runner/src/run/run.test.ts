import { hasChromium } from '@workbench/fixtures/chromium'
import { startService } from '@workbench/fixtures/http'
import { LOGIN_FORMS, startLoginSite } from '@workbench/fixtures/login-site'
import { describe, expect, it, onTestFinished } from 'vitest'
import { shareBrowser } from '../../test/browser.ts'
import { holdLimits, RUN_MS, STEP_MS } from '../../test/limits.ts'
import { APP, state } from '../../test/staged.ts'
import { passesProbe } from './probe.ts'
import { runRecipe } from './run.ts'

describe.runIf(hasChromium())('real login forms', () => {
  const newContext = shareBrowser()

  async function start(form, options = {}) {
    const site = await startLoginSite({ form, ...options })
    onTestFinished(site.close)
    const context = await newContext()
    const run = ({ password = site.password, ...overrides } = {}) => {
      const values = { username: site.username, password }
      const credentials = { cred: (key) => values[key], totp: site.code }
      return runRecipe({ auth: site.auth, context, credentials, ...overrides })
    }
    return { site, context, run }
  }

  const askWho = (site, cookies) =>
    fetch(`${site.url}/api/me`, {
      headers: { cookie: cookies.map(({ name, value }) => `${name}=${value}`).join('; ') },
      redirect: 'manual',
    })
  function limitStep({ auth: { reconnect } }, step, timeoutMs) {
    reconnect.steps[step - 1] = { ...reconnect.steps[step - 1], timeoutMs }
  }

  it.each(LOGIN_FORMS)('logs in to the %s form', async (form) => {
    const { site, run } = await start(form)
    // The account picker does not show, so its step is skipped.
    if (form === 'sso') limitStep(site, 3, 100)
    const result = await run()
    const typedSecrets = form === 'totp' ? ['password', 'otp'] : ['password']
    expect(result).toMatchObject({ ok: true, typedSecrets })
    expect(await (await askWho(site, result.cookies)).json()).toEqual({ username: site.username })
    expect(result.cookies.filter(({ domain }) => domain !== site.auth.targetDomain)).toEqual([])
    expect([site.attempts, site.logins]).toEqual([1, 1])
    site.endSessions()
    expect((await askWho(site, result.cookies)).status).toBe(302)
  })

  it('gets through the account picker when it shows', async () => {
    const { site, context, run } = await start('sso')
    await context.addCookies([{ name: 'known', value: 'yes', url: 'http://127.0.0.3' }])
    const hosts = []
    context.on('response', async (response) => {
      if (response.url().endsWith('/login')) hosts.push(new URL(response.url()).hostname)
    })
    expect(await run()).toMatchObject({ ok: true })
    // The provider's /login is opened by the picker's link, and then posted to.
    expect(hosts.filter((host) => host === '127.0.0.3')).toHaveLength(2)
    expect(site.logins).toBe(1)
  })

  it.each([
    ['with a probe', true],
    ['with none', false],
  ])('types nothing when it is already logged in, %s', async (_, hasProbe) => {
    const { site, run } = await start('password')
    expect(await run()).toMatchObject({ ok: true })
    if (!hasProbe) {
      delete site.auth.session.probe
      limitStep(site, 2, 500)
    }
    expect(await run()).toMatchObject({ ok: true, typedSecrets: [] })
    expect(site.attempts).toBe(1)
  })

  it.each([
    ['reads its status without decoding the body', { 'content-encoding': 'br' }, undefined, true],
    ['passes when it names a user', {}, 'user=(\\w+)', true],
    ['fails when it names none', {}, 'admin=(\\w+)', false],
  ])('the default probe %s', async (_, headers, identity, passes) => {
    const site = await startService((_, response) =>
      response.writeHead(200, headers).end('user=ann'),
    )
    onTestFinished(site.close)
    const probe = { path: '/', alive: [200], identity }
    const auth = { loginUrl: site.url, targetDomain: '127.0.0.1', session: { probe } }
    expect(await passesProbe(await newContext(), auth)).toBe(passes)
  })

  it.each([
    [undefined, 'false'],
    ['accept', 'true'],
  ])('a step with dialog: %s answers a confirm with %s', async (dialog, answer) => {
    const pages = { [`${APP}/`]: '<button onclick="report(confirm())">Go</button>' }
    const { run, seen } = await state(await newContext(), pages)
    expect(await run([{ click: 'button', dialog }])).toMatchObject({ ok: true })
    await expect.poll(() => seen).toEqual([answer])
  })

  it('has a React form that ignores a plain write', async () => {
    const { site, context } = await start('react')
    const page = await context.newPage()
    await page.goto(site.auth.loginUrl)
    await page.fill('#username', site.username)
    await page.$eval('#password', (input) => {
      input.value = 'typed'
      input.dispatchEvent(new Event('input', { bubbles: true }))
    })
    expect(await page.isDisabled('button')).toBe(true)
  })

  it('fails on a wrong password after one attempt, and closes the context', async () => {
    const { site, context, run } = await start('password', { timeoutMs: RUN_MS })
    await context.addCookies([{ name: 'visitor', value: '1', url: site.url }])
    const result = await run({ password: 'wrong-password' })
    expect(result).toMatchObject({ reason: 'CREDENTIALS_REFUSED', typedSecrets: ['password'] })
    expect(JSON.stringify(result)).not.toMatch(/wrong-password|not right/)
    expect([site.attempts, site.logins]).toEqual([1, 0])
    await expect(context.newPage()).rejects.toThrow(/closed/)
  })

  it('fails at the step where a second factor never comes', async () => {
    const { site, run } = await start('mfa-stuck')
    limitStep(site, 5, STEP_MS)
    const limits = holdLimits()
    const running = run()
    await expect.poll(() => site.attempts, { timeout: 30_000 }).toBe(1)
    await limits.expire(STEP_MS)
    expect(await running).toMatchObject({ ok: false, step: 5, reason: 'STEP_TIMEOUT' })
    expect([site.attempts, site.logins]).toEqual([1, 0])
  })

  it("polls the caller's probe, through its errors", async () => {
    const { site, run } = await start('password', { signedOut: 401 })
    let probes = 0
    const isAlive = async (cookies) => {
      if (++probes === 1) throw new Error('down')
      return probes > 2 && (await askWho(site, cookies)).ok
    }
    expect(await run({ isAlive })).toMatchObject({ ok: true })
    expect(probes).toBe(3)
  })

  it('with no probe, needs a cookie and a URL past the login', async () => {
    const { site, run } = await start('react')
    delete site.auth.session.probe
    site.auth.reconnect.steps.shift()
    expect(await run()).toMatchObject({ ok: true, cookies: [{ name: 'session' }] })
  })

  it('names the cause when the site is down, and not the query', async () => {
    const { site, run } = await start('password')
    const gone = await startLoginSite({ form: 'password' })
    await gone.close()
    site.auth.loginUrl = `${gone.url}/login?token=private`
    const result = await run()
    expect(result).toMatchObject({ step: 1, reason: 'NAVIGATION_FAILED', typedSecrets: [] })
    expect(result.message).toContain('ERR_CONNECTION_REFUSED')
    expect(result.message).not.toContain('private')
  })
})
