import { createBrowsers } from '@workbench/browser'
import { memoryLeases, memoryRecords } from '@workbench/common'
import { createEgress } from '@workbench/egress'
import { executablePath, hasChromium } from '@workbench/fixtures/chromium'
import { startService } from '@workbench/fixtures/http'
import { temporaryStore } from '@workbench/store/testing'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { createVault } from '../vault/vault.ts'
import { createCookieSessions } from './sessions.ts'

const REF = { userId: 'u1', integration: 'app', account: 'default' }
const PERSON = { id: 'u1', door: 'portal' }

describe.runIf(hasChromium())('a site that keeps a token in web storage', () => {
  const records = {}
  const store = { records: (kind) => (records[kind] ??= memoryRecords()), leases: memoryLeases() }
  const network = createEgress()
  let browsers, site

  beforeAll(async () => {
    // It takes any token that starts with "good". `?set=` sets a cookie.
    site = await startService(({ url, headers }, response) => {
      const { pathname, searchParams } = new URL(url, 'http://site')
      response.setHeader('set-cookie', searchParams.getAll('set'))
      if (pathname === '/hop') return response.writeHead(302, { location: '/?set=sid=third' }).end()
      if (pathname !== '/me') return response.setHeader('content-type', 'text/html').end('App')
      if (!headers.authorization?.startsWith('Bearer good')) response.statusCode = 401
      return { cookie: headers.cookie, authorization: headers.authorization }
    })
    browsers = createBrowsers({
      chromium: { findChromium: () => executablePath },
      reach: {},
      store,
      idleMs: 60_000,
      profileTtlMs: 600_000,
      maxWaitMs: 60_000,
      log: console,
    })
  })
  afterAll(() => Promise.all([browsers.close(), site.close(), network.close()]))

  /** Connects by a manual login whose page has stored `stored`. */
  async function setUp(storageToken, stored) {
    const session = { probe: { path: '/me', alive: [200] }, dead: { status: [401] } }
    const loginUrl = `${site.url}/?set=sid=first`
    const auth = { type: 'cookie', loginUrl, targetDomain: '127.0.0.1', session, storageToken }
    const app = { id: 'app', name: 'app', trust: 'operator', auth }
    const { connections } = await temporaryStore({ users: ['u1'] })
    let login
    const sessions = createCookieSessions({
      definitions: { require: async () => app, byId: async () => app },
      connections,
      store,
      browsers: {
        ...browsers,
        openPrivate: async (options) => (login = await browsers.openPrivate(options)),
      },
      vault: createVault({ records: memoryRecords() }),
      network,
      log: console,
    })
    await sessions.start(REF)
    const item = `${storageToken.storage}Storage.auth`
    await login.page.evaluate(`${item} = ${JSON.stringify(stored)}`)
    await sessions.capture({ ...REF, actor: PERSON })

    async function sent() {
      const credential = await sessions.mode.open(app, await connections.get('u1', 'app'), {})
      return (await credential.http(`${site.url}/me`)).json()
    }
    return { sessions, sent, item }
  }

  it('opens a window with the session, and stores what the site rotates there', async () => {
    const storageToken = { storage: 'local', key: 'auth', path: ['user', 'token'] }
    const stateWith = (token) => JSON.stringify({ user: JSON.stringify({ id: 7, token }) })
    const { sessions, sent, item } = await setUp(storageToken, stateWith('good-1'))
    expect(await sent()).toEqual({ cookie: 'sid=first', authorization: 'Bearer good-1' })

    const first = await sessions.openSignedIn(REF)
    expect(first.browser.page.url()).toBe('about:blank')
    await first.browser.goto(`${site.url}/hop?set=sid=second`)
    await first.browser.page.evaluate(`${item} = ${JSON.stringify(stateWith('good-2'))}`)
    expect(await first.secrets()).toEqual(
      expect.arrayContaining(['first', 'second', 'third', 'good-1', 'good-2']),
    )
    await first.close()
    expect(await sent()).toEqual({ cookie: 'sid=third', authorization: 'Bearer good-2' })
    expect(await browsers.loginCookies('u1', 'default')).toMatchObject([{ value: 'first' }])

    const second = await sessions.openSignedIn(REF)
    await second.browser.goto(site.url)
    expect(await second.browser.page.evaluate(`[document.cookie, ${item}]`)).toEqual([
      'sid=third',
      stateWith('good-2'),
    ])
    await second.close()
  })

  it('keeps the stored session if the one in the window stops working', async () => {
    const { sessions, sent, item } = await setUp({ storage: 'session', key: 'auth' }, 'good-1')
    const window = await sessions.openSignedIn(REF)
    await window.browser.goto(`${site.url}/?set=sid=visitor`)
    expect(await window.browser.page.evaluate(item)).toBe('good-1')
    await window.browser.page.evaluate(`${item} = 'logged-out'`)
    await window.close()
    const before = { cookie: 'sid=first', authorization: 'Bearer good-1' }
    expect(await sent()).toEqual(before)

    expect(await sessions.status(REF)).toMatchObject({ canShare: false })
    await expect(sessions.share(REF, true, PERSON)).rejects.toThrow('web storage')
    expect(await browsers.agentCookies('u1')).toEqual([])
    const exported = await sessions.export(REF, PERSON)
    expect(exported).toMatchObject({ cookies: [{ name: 'sid' }], token: { value: 'good-1' } })
    await sessions.import({ ...REF, actor: PERSON }, JSON.stringify(exported))
    expect(await sent()).toEqual(before)
  })
})
