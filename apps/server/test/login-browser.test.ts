import { hasChromium } from '@workbench/fixtures/chromium'
import { signIn } from '@workbench/fixtures/session'
import { PASSWORD, startIntranet, startShop } from '@workbench/fixtures/unknown-sites'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { startLoginWorld } from './login-world.ts'

describe.runIf(hasChromium())('learning a login', () => {
  let world, shop, intranet
  beforeAll(async () => {
    ;[world, shop, intranet] = await Promise.all([startLoginWorld(), startShop(), startIntranet()])
  })
  afterAll(() => Promise.all([world, shop, intranet].map((it) => it?.close())))

  const must = (...request) => world.owner.mustRequest(...request)
  const vault = async () => (await must('GET', '/api/vault')).entries.map(({ name }) => name)
  const changesOf = async (name) =>
    (await must('GET', `/api/admin/activity?kind=change&limit=50`)).entries
      .filter(({ integration }) => integration === name)
      .map(({ action, subject }) => (action === 'server.changed' ? subject : action))
      .reverse()

  async function signInAs(page, name) {
    await page.getByLabel('Login').fill(name)
    await page.getByLabel('Password').fill(PASSWORD)
    await page.getByRole('button', { name: 'Sign in' }).click()
  }

  async function signInAtProvider(page, name) {
    await page.getByRole('button', { name: 'Company account' }).click()
    await page.getByText('Provider sign-in').waitFor()
    await signInAs(page, name)
    await page.getByRole('button', { name: 'Allow' }).click()
  }

  /** What the account's saved profile has in the site's storage. */
  async function storageOf(name) {
    await must('POST', `/api/sites/${name}/recording`)
    const stored = await world.withPage((page) => page.evaluate('({...localStorage})'))
    await must('DELETE', `/api/sites/${name}/recording`)
    return stored
  }

  test('three pages in German with random ids, a wrong password and six boxes', async () => {
    const site = await world.addSite('shop', { url: `${shop.url}/laden/` })
    await must('PUT', '/api/vault/shop password', { value: 'another' })
    await must('PUT', '/api/vault/shop user name', { value: 'grete' })
    await site.open(async (page) => {
      await page.getByRole('button', { name: 'Einverstanden' }).click()
      await page.getByRole('link', { name: 'Eintreten' }).click()
      await page.getByLabel('Kennung').fill('grete')
      await page.getByRole('button', { name: 'Weiter' }).click()
      await page.getByLabel('Kennwort').fill('mistyped-password')
      await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')])
      await page.getByLabel('Kennwort').fill(PASSWORD)
      await page.getByText('Merken').click()
      await page.getByRole('button', { name: 'Weiter' }).click()
      await page.locator('[name=z]').first().click()
      expect((await site.finish()).body).toMatchObject({ error: 'SESSION_UNCHECKED' })
      await page.keyboard.type(shop.earlierCode())
    })

    const { typed } = await site.connected()
    const entries = ['shop user name', 'shop password 2', 'shop authenticator seed']
    expect(typed.map(({ entry }) => entry)).toEqual(entries)
    const view = await site.view()
    expect(view.gaps).toEqual([])
    expect(view.steps).toEqual([
      'Open the login page.',
      'Click the button “Einverstanden”, if the site needs it.',
      'Click the link “Eintreten”.',
      'Type your “User name” into the field “Kennung”.',
      'Click the button “Weiter”.',
      'Click the box “Merken”, if the site needs it.',
      'Type your “Password” into the field “Kennwort”.',
      'Click the button “Weiter”.',
      'Type a one-time code into the boxes.',
    ])
    expect(view.session.slice(2)).toEqual([
      'workbench checks it by reading /laden/daten/ich, which also says who is logged in.',
      'Each write carries the CSRF token from the meta tag csrf of /laden/.',
    ])
    // The page asked for this once, and workbench never did.
    expect(shop.requests.filter(({ url }) => url.endsWith('abmelden'))).toHaveLength(1)

    expect((await site.keep()).text).toContain('needs the seed')
    expect((await site.keep('A'.repeat(32))).text).toContain('does not give the code')
    expect(await vault()).toEqual(['shop password', 'shop user name'])
    expect((await site.keep(shop.seed)).status).toBe(200)
    const users = (await must('GET', '/api/vault')).entries.flatMap(({ usedBy }) => usedBy)
    expect(users.map(({ integration }) => integration)).toEqual(['shop', 'shop', 'shop'])
    expect((await site.keep(shop.seed)).body).toMatchObject({ error: 'NO_LOGIN_OPEN' })
    expect(await site.test()).toEqual({ ok: true })
    expect(await site.get('/laden/daten/ich')).toContain('grete')

    const changes = ['server.added', 'login', 'connection.saved', 'bindings.changed']
    expect((await changesOf('shop')).slice(0, 4)).toEqual(changes)
    const activity = await must('GET', '/api/admin/activity')
    const shown = JSON.stringify([
      view,
      typed,
      activity.entries.filter((it) => it.kind === 'change'),
    ])
    expect(shown + world.workbench.output()).not.toMatch(/grete|mistyped|correct-horse/)
  })

  test('a sign-in provider gets the password, and only the site gets the session', async () => {
    const settings = { url: intranet.url, loginHosts: [intranet.providerHost] }
    const site = await world.addSite('news', settings, true)
    await site.open((page) => signInAtProvider(page, 'ada'))
    await site.connected()
    const view = await site.view()
    expect(view).toMatchObject({
      origins: [intranet.url],
      passwordHosts: [intranet.providerHost],
      gaps: [],
    })
    expect(view.steps.at(-1)).toBe('Click the button “Allow”, if the site needs it.')
    const { cookies } = await must('GET', '/api/integrations/news/session/export')
    expect(cookies.map(({ name }) => name)).toEqual(['sid'])
    expect(await storageOf('news')).toEqual({ way: 'sso' })

    const edit = (steps) =>
      world.owner.request('PUT', '/api/sites/news/recipe', { recipe: { ...view.recipe, steps } })
    const moved = await edit(view.recipe.steps.map((step) => ({ ...step, on: '/' })))
    expect(moved.text).toContain('Record the login again')
    const unpinned = await edit(view.recipe.steps.map(({ on: _, ...step }) => step))
    expect(unpinned.body.passwordHosts).toEqual([intranet.providerHost])
    expect(await changesOf('news')).toContain('recipe')

    await site.keep()
    expect(await site.test()).toEqual({ ok: true })
    intranet.endSessions()
    // The provider still knows this browser, so it shows no form. The site's own gets nothing.
    expect(await site.get('/')).toContain('The news for ada')
    expect(intranet.requests.filter(({ method }) => method === 'POST')).toEqual([])
  })

  test('a profile in which a page has left the password is not saved', async () => {
    const site = await world.addSite('careless', { url: intranet.url })
    await site.open((page) => signInAs(page, 'eve'))
    await site.connected()
    expect(await storageOf('careless')).toEqual({})
  })

  test("someone else's login changes nothing, and is kept only where the recipe types", async () => {
    // Each person has a Chromium of their own, and only one can listen.
    await must('POST', '/api/browser/reset')
    await world.workbench.mustRun('user', 'add', 'bob@example.com')
    const bob = await signIn(world.workbench, 'bob@example.com')
    const site = world.siteOf('news', bob)
    const before = await site.view()
    expect((await bob.request('POST', site.login, { learn: true })).status).toBe(403)
    expect((await bob.request('PUT', '/api/sites/news/recipe', { recipe: null })).status).toBe(403)
    const asAgent = await world.workbench.request('POST', site.login, { key: world.key, body: {} })
    expect(asAgent.status).toBeOneOf([401, 403])

    await site.open((page) => signInAs(page, 'bob'))
    expect(await site.connected()).toMatchObject({ typed: [] })
    await site.open((page) => signInAtProvider(page, 'bob'))
    expect((await site.connected()).typed).toHaveLength(2)
    await bob.mustRequest('DELETE', site.login)
    expect(await site.progress()).toEqual({ state: 'none' })
    expect((await site.keep()).body).toMatchObject({ error: 'NO_LOGIN_OPEN' })
    expect(await site.view()).toEqual(before)
  })
})
