import { hasChromium } from '@workbench/fixtures/chromium'
import { startLoginSite } from '@workbench/fixtures/login-site'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { flawsOf, PHONE, picture, sees, startBrowserPortal } from './portal-browser-world.ts'
import { button, dialog, heading } from './portal-world.ts'

const FORMS = {
  plain: { form: 'password' },
  react: { form: 'react', signedOut: 401 },
  paged: { form: 'two-page' },
  sso: { form: 'sso', ssoHost: '127.0.0.30' },
  totp: { form: 'totp' },
  doubled: { form: 'password' },
  phoned: { form: 'password' },
  untried: { form: 'password' },
  unmanned: { form: 'totp' },
  mistyped: { form: 'password' },
}

async function type(page, text, key = 'Enter') {
  await page.keyboard.type(text)
  await page.keyboard.press(key)
}

async function typeBoth(page, site, title = 'Sign in') {
  await sees(page, title)
  await type(page, site.username, 'Tab')
  await type(page, site.password)
}

const BY_HAND = {
  plain: typeBoth,
  react: typeBoth,
  async paged(page, site) {
    await sees(page, 'Sign in')
    await type(page, site.username)
    await sees(page, 'Enter your password')
    await type(page, site.password)
  },
  async sso(page, site) {
    await sees(page, 'Sign in')
    await page.keyboard.press('Enter')
    await expect.poll(() => page.getByLabel('Address').inputValue()).toContain(FORMS.sso.ssoHost)
    await typeBoth(page, site, 'Company sign-in')
  },
  async totp(page, site) {
    await typeBoth(page, site)
    await sees(page, 'Enter your code')
    await type(page, site.code())
  },
}

async function logIn(page, site, byHand) {
  await button(page, 'Open the login page').click()
  await byHand(page, site)
  await sees(page, 'Home')
  await button(page, 'Capture').click()
}

/** Adds a vault entry for each of the recipe's slots, from the integration's own page. */
async function bind(page, site, password = site.password) {
  const values = { username: site.username, password, otp: site.seed }
  for (const { key, label } of site.auth.reconnect.credentials) {
    await button(page, `New entry for ${label}`).click()
    await page.getByLabel(/^(Value|Seed)$/).fill(values[key])
    await page.keyboard.press('Enter')
    await dialog(page).waitFor({ state: 'hidden' })
  }
  await button(page, 'Save bindings').click()
  await page.getByText('Ready', { exact: true }).waitFor()
}

describe.runIf(hasChromium())('a site with no API', () => {
  const sites = {}
  let portal
  beforeAll(async () => {
    for (const [index, [name, options]] of Object.entries(FORMS).entries()) {
      sites[name] = await startLoginSite({ host: `127.0.0.${20 + index}`, ...options })
    }
    portal = await startBrowserPortal({ sites })
  })
  afterEach(async () => {
    await portal.closePages()
    expect(portal.takeFaults()).toEqual([])
  })
  afterAll(() => portal.close())

  async function expectToOutliveTheSession(name) {
    const site = sites[name]
    const answer = { result: { username: site.username } }
    await portal.closePages()
    expect(await portal.agent.run(`${name}_me`)).toEqual(answer)
    expect([site.attempts, site.logins]).toEqual([1, 1])

    site.endSessions()
    expect(await portal.agent.run(`${name}_me`)).toEqual(answer)
    expect([site.attempts, site.logins]).toEqual([2, 2])
    expect(portal.workbench.output()).not.toContain(site.password.slice(0, 16))
  }

  test.each([
    ['a React-controlled form', 'react'],
    ['a two-page form', 'paged'],
    ['SSO on another host, with an account picker the second time', 'sso'],
    ['a TOTP prompt', 'totp'],
  ])('one login by hand lasts past the end of its session: %s', async (_, name) => {
    const page = await portal.open(`/integrations/${name}`)
    await logIn(page, sites[name], BY_HAND[name])
    await bind(page, sites[name])
    await expectToOutliveTheSession(name)
  })

  test("and so does one from an agent's link: a password form submitted by Enter", async () => {
    const { agent } = portal
    expect(await agent.run('plain_me')).toMatchObject({ error: 'NOT_CONNECTED' })
    const { url, connectionId } = await agent.call('connect', { integration: 'plain' })
    const waiting = agent.call('wait_for_connection', { connectionId })

    const page = await portal.open(url)
    await logIn(page, sites.plain, BY_HAND.plain)
    expect(await waiting).toMatchObject({ status: 'CONNECTED' })
    await heading(page, 'plain is connected').waitFor()

    await page.goto('/integrations/plain')
    await bind(page, sites.plain)
    await expectToOutliveTheSession('plain')
    const later = await portal.open('/integrations/plain')
    await later.getByText('Logged in by itself').waitFor()
  })

  test('a link to a working account can add another, and leaves the first as it was', async () => {
    const { agent, session } = portal
    const site = sites.doubled
    const cookiesOf = (account) =>
      session.mustRequest('GET', `/api/integrations/doubled/session/export?account=${account}`)
    await session.mustRequest('POST', '/api/integrations/doubled/session/import', {
      text: site.openSession(),
    })
    const first = await cookiesOf('default')
    const { url, connectionId } = await agent.call('connect', { integration: 'doubled' })

    const page = await portal.open(url)
    await page.getByText('“default” is already connected').waitFor()
    await button(page, 'Add another account').click()
    await page.getByLabel('Label').fill('work')
    await button(page, 'Continue').click()
    await logIn(page, site, typeBoth)
    await heading(page, 'doubled is connected').waitFor()
    expect(await agent.call('wait_for_connection', { connectionId })).toEqual({
      status: 'CONNECTED',
      account: 'work',
    })
    expect(await cookiesOf('default')).toEqual(first)
    expect(await cookiesOf('work')).not.toEqual(first)
    expect(await agent.run('doubled_me', {}, { account: 'work' })).toEqual({
      result: { username: site.username },
    })
  })

  test('Reconnect on a phone opens zoomed in on the middle, and Capture closes it all', async () => {
    const text = sites.phoned.openSession()
    await portal.session.request('POST', '/api/integrations/phoned/session/import', { text })
    const page = await portal.open('/integrations/phoned', { viewport: PHONE })
    await button(page, 'Reconnect default').click()
    await logIn(page, sites.phoned, async (page, site) => {
      await typeBoth(page, site)
      const { x, width } = await picture(page).boundingBox()
      expect(width).toBeGreaterThan(2 * PHONE.width)
      expect(x + width / 2).toBeCloseTo(PHONE.width / 2, -1)
    })
    await dialog(page).waitFor({ state: 'hidden' })
    const { username } = sites.phoned
    expect(await portal.agent.run('phoned_me')).toEqual({ result: { username } })
  })

  test('Capture before logging in says so, and Cancel closes the login', async () => {
    const isOpen = async () =>
      (await portal.session.request('GET', '/api/integrations/untried/reconnect')).body.connecting
    const page = await portal.open('/integrations/untried')
    await button(page, 'Open the login page').click()
    await sees(page, 'Sign in')
    await button(page, 'Capture').click()
    await page.getByRole('alert').getByText('has set no cookie yet').waitFor()
    expect(await flawsOf(page)).toEqual([])
    expect(await isOpen()).toBe(true)

    await button(page, 'Cancel').click()
    await expect.poll(isOpen, { timeout: 15_000 }).toBe(false)
  })

  test('saving bindings makes the first login, with a seed that was saved as a secret', async () => {
    const site = sites.unmanned
    const values = {
      Email: site.username,
      Password: site.password,
      'Authenticator seed': site.seed,
    }
    for (const [name, value] of Object.entries(values)) {
      await portal.session.mustRequest('PUT', `/api/vault/${name}`, { value })
    }
    const page = await portal.open('/integrations/unmanned')
    for (const name of Object.keys(values)) {
      await page.getByRole('combobox', { name }).selectOption(name)
    }
    await button(page, 'Save bindings').click()
    await page.getByText('The login works').waitFor()
    expect(await flawsOf(page)).toEqual([])
    expect(await portal.agent.run('unmanned_me')).toEqual({ result: { username: site.username } })
    expect([site.attempts, site.logins]).toEqual([1, 1])
  })

  test('the page explains a failed run, and mending the entry ends the wait', async () => {
    const site = sites.mistyped
    const page = await portal.open('/integrations/mistyped')
    await logIn(page, site, typeBoth)
    await bind(page, site, 'last year’s password')
    site.endSessions()
    await portal.agent.run('mistyped_me')
    expect(await portal.agent.run('mistyped_me')).toMatchObject({ error: 'NOT_CONNECTED' })
    expect([site.attempts, site.logins]).toEqual([2, 1])

    await page.reload()
    await page.getByRole('region', { name: 'Accounts' }).getByText('Needs reconnecting').waitFor()
    const section = page.getByRole('region', { name: 'Auto-reconnect' })
    await section
      .getByText('The latest run failed: the site refused the name or password')
      .waitFor()
    expect(await section.getByRole('definition').allTextContents()).toEqual([
      '5 of 5: Wait to reach /.',
      'CREDENTIALS_REFUSED',
      expect.stringMatching(/just now|ago/),
    ])
    await section.getByText('No new attempt before').waitFor()
    expect(await flawsOf(page)).toEqual([])
    await button(page, 'Reconnect default').click()
    await page.getByRole('dialog').getByRole('link', { name: 'correct it in your vault' }).waitFor()
    await button(page, 'Close').click()

    await portal.session.request('PUT', '/api/vault/mistyped%20Password', { value: site.password })
    await button(page, 'Test the login').click()
    await section.getByText('The login works').waitFor()
    expect(await portal.agent.run('mistyped_me')).toEqual({ result: { username: site.username } })
  })
})
