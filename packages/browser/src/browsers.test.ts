import { findChromium } from '@workbench/cdp-guard'
import { hasChromium } from '@workbench/fixtures/chromium'
import { startService } from '@workbench/fixtures/http'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { cookieOf, memoryStore } from '../test/store.ts'
import { createBrowsers } from './browsers.ts'
import { LIVE_CLOSE } from './live/protocol.ts'
import { schemas } from './tools/commands.ts'

// The tests share one user's browser and profiles.
describe.runIf(hasChromium())('private contexts', { shuffle: false }, () => {
  let browsers, open, intranet
  const page = ({ headers }, response) =>
    response.setHeader('content-type', 'text/html').end(`<input autofocus>${headers.cookie ?? ''}`)

  beforeAll(async () => {
    open = await startService(page)
    intranet = await startService(page)
    const { CHROMIUM_PATH: path, PATH: searchPath } = process.env
    browsers = createBrowsers({
      chromium: { findChromium: () => findChromium({ path, searchPath }) },
      reach: { loopbackPorts: [open.port] },
      store: memoryStore(),
      idleMs: 60_000,
      profileTtlMs: 600_000,
      maxWaitMs: 60_000,
      log: console,
    })
  })
  afterAll(() => Promise.all([browsers.close(), open.close(), intranet.close()]))

  const run = (name, args = {}) =>
    browsers.of('ann').run({ id: 'key', name: 'Key' }, { name, args: schemas[name].parse(args) })
  const login = (options) =>
    browsers.openPrivate({ userId: 'ann', account: 'work', hosts: [], ...options })
  const names = (cookies) => cookies.map(({ name }) => name).sort()
  const at = (name) => `http://${name}.localhost:${open.port}/`
  async function agentSees(url) {
    await run('navigate', { url })
    return (await run('read_text')).text
  }

  test("two logins at once keep each other's sites, and the agent sees neither", async () => {
    const logins = { wiki: await login(), mail: await login() }
    for (const [name, { goto, page }] of Object.entries(logins)) {
      await goto(at(name))
      await page.evaluate(`document.cookie = '${name}=1'; localStorage.token = '${name}'`)
    }
    await Promise.all(Object.values(logins).map(({ saveProfile }) => saveProfile()))

    expect(await agentSees(at('wiki'))).toBe('')
    expect(await run('evaluate', { script: 'localStorage.length' })).toMatchObject({ value: 0 })
    expect((await run('tabs')).tabs).toHaveLength(1)
    expect(await browsers.agentCookies('ann')).toEqual([])
    await Promise.all(Object.values(logins).map(({ close }) => close()))

    expect(names(await browsers.loginCookies('ann', 'work'))).toEqual(['mail', 'wiki'])
    expect(await browsers.loginCookies('ann', 'home')).toEqual([])
    const again = await login()
    for (const name of ['wiki', 'mail']) {
      await again.goto(at(name))
      const state = await again.page.evaluate('[document.cookie, localStorage.token]')
      expect(state).toEqual([`${name}=1`, name])
    }
    await browsers.forgetLogin('ann', 'work', ['mail.localhost'])
    await again.saveProfile()
    expect(names(await browsers.loginCookies('ann', 'work'))).toEqual(['wiki'])
    await again.close()
  })

  test("sharing copies one site's cookies to the open agent context, until unshared", async () => {
    const cookies = [
      cookieOf('wiki.localhost', 'wiki'),
      cookieOf('wiki.localhost', '__Host-not-secure'),
      cookieOf('mail.localhost', 'mail'),
    ]
    await browsers.shareCookies('ann', ['wiki.localhost'], cookies)
    expect([await agentSees(at('wiki')), await agentSees(at('mail'))]).toEqual(['wiki=v', ''])
    await browsers.unshareCookies('ann', ['wiki.localhost'])
    expect(await agentSees(at('wiki'))).toBe('')
    expect(await browsers.agentCookies('ann')).toEqual([])
  })

  test('the first agent to need a tab gets the one that the person opened', async () => {
    const browser = browsers.of('ann')
    await run('close')
    const view = await browser.watch('agent', { event() {}, async frame() {}, end() {} })
    const [opened] = (await browser.status()).tabs
    expect(opened).not.toHaveProperty('agent')
    await run('navigate', { url: open.url })
    expect((await browser.status()).tabs).toMatchObject([{ id: opened.id, agent: 'Key' }])
    view.close()
  })

  test('a declared host opens to its login alone, which only its user can watch', async () => {
    const hosts = [`127.0.0.1:${intranet.port}`]
    const { goto, page, viewId, closed } = await login({ hosts, live: true })
    await expect(agentSees(intranet.url)).rejects.toMatchObject({ code: 'HOST_NOT_ALLOWED' })
    await goto(intranet.url)

    const viewer = { event: vi.fn(), frame: vi.fn(async () => {}), end: vi.fn() }
    const stranger = browsers.of('bob').watch(viewId, viewer)
    await expect(stranger).rejects.toMatchObject({ code: 'VIEW_NOT_FOUND' })
    const view = await browsers.of('ann').watch(viewId, viewer)
    await page.focus('input')
    view.input({ type: 'text', text: 'secret' })
    await expect.poll(() => page.inputValue('input'), { timeout: 20_000 }).toBe('secret')

    // The clipboard is the one thing that contexts share.
    const agentPastes = async () => {
      await run('navigate', { url: open.url })
      await run('evaluate', { script: 'document.querySelector("input").focus()' })
      await run('key', { key: 'ControlOrMeta+v' })
      return (await run('evaluate', { script: 'document.querySelector("input").value' })).value
    }
    for (const key of ['Meta', 'a', 'c']) view.input({ type: 'key', action: 'down', key })
    view.input({ type: 'key', action: 'up', key: 'Meta' })
    view.input({ type: 'text', text: 'done' })
    await expect.poll(() => page.inputValue('input'), { timeout: 20_000 }).toBe('done')
    expect(await agentPastes()).toBe('')
    for (const key of ['a', 'c']) await page.keyboard.press(`ControlOrMeta+${key}`)
    expect(await agentPastes()).toBe('done')

    await browsers.of('ann').reset()
    await closed
    expect(viewer.end).toHaveBeenCalledWith(LIVE_CLOSE.viewEnded, expect.any(String))
    expect(await browsers.loginCookies('ann', 'work')).toEqual([])
  })
})
