import { Readable } from 'node:stream'
import { CodedError, memoryLeases, memoryRecords } from '@workbench/common'
import { createEgress } from '@workbench/egress'
import { startService } from '@workbench/fixtures/http'
import { temporaryStore } from '@workbench/store/testing'
import { expect, it, onTestFinished, vi } from 'vitest'
import { createVault } from '../vault/vault.ts'
import { createCookieSessions } from './sessions.ts'

const REF = { userId: 'u1', ownerId: 'u1', integration: 'desk', account: 'default' }
const PROBE = { path: '/ping', alive: [200], identity: '"user":"(\\w+)"' }
const WITH_PROBE = { probe: PROBE, dead: { status: [401] } }
const browserCookie = (value) => ({
  name: 'sid',
  value,
  domain: '127.0.0.1',
  path: '/',
  expires: -1,
  httpOnly: true,
  secure: false,
  sameSite: 'Lax',
})

function gate() {
  let open
  const opened = new Promise((resolve) => {
    open = resolve
  })
  return { open, opened }
}

/** A site that accepts the `sid`s in `live`, and a browser at its tab limit. `?set=` sets a cookie. */
async function setUp(manifest = { session: WITH_PROBE }) {
  const live = new Set(['first'])
  const gates = {}
  const site = await startService(async ({ url, headers }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://site')
    await gates[pathname]?.opened
    const sid = /sid=(\w+)/.exec(headers.cookie)?.[1]
    if (!live.has(sid)) response.statusCode = 401
    response.setHeader('set-cookie', searchParams.getAll('set'))
    return pathname === '/ping' ? { user: 'ann' } : { sid }
  })
  const egress = createEgress()
  onTestFinished(() => Promise.all([egress.close(), site.close()]))

  const integration = {
    id: 'desk',
    name: 'desk',
    trust: 'operator',
    auth: { type: 'cookie', loginUrl: `${site.url}/login`, targetDomain: '127.0.0.1', ...manifest },
  }
  const profiles = { login: [], agent: [] }
  const clock = { time: Date.now() }
  const connections = (await temporaryStore({ users: ['u1'] })).connections
  const records = {}
  const browsers = {
    available: () => true,
    async dropLogin() {},
    openPrivate: () => Promise.reject(new CodedError('TAB_LIMIT', 'Ten tabs are open.')),
    loginCookies: async () => profiles.login.map(browserCookie),
    agentCookies: async () => profiles.agent.map(browserCookie),
    shareCookies: async (_user, _domains, cookies) => {
      profiles.agent = cookies.map(({ value }) => value)
    },
  }
  const vault = createVault({ records: memoryRecords(), now: () => clock.time })
  const sessions = createCookieSessions({
    definitions: { require: async () => integration, byId: async () => integration },
    connections,
    store: {
      records: (kind) => (records[kind] ??= memoryRecords({ now: () => Date.now() })),
      leases: memoryLeases(),
    },
    browsers,
    vault,
    network: egress,
    log: console,
    now: () => clock.time,
  })
  await sessions.import({ ...REF, actor: { door: 'api' } }, 'sid=first')
  site.requests.length = 0

  const stored = () => connections.get('u1', 'desk')
  const open = async (offTheClock = (work) => work()) =>
    sessions.mode.open(integration, await stored(), { offTheClock })
  return {
    integration,
    live,
    gates,
    site,
    profiles,
    clock,
    sessions,
    browsers,
    connections,
    records,
    vault,
    stored,
    open,
    get: async (path, init) => (await open()).http(site.url + path, init),
    cookies: async () =>
      (await sessions.export(REF)).cookies.map(({ name, value }) => `${name}=${value}`),
    arrival: (path) =>
      expect.poll(() => site.requests.some(({ url }) => url.startsWith(path))).toBe(true),
  }
}

it('keeps the cookies that racing calls are sent', async () => {
  const { get, cookies } = await setUp()
  const added = Array.from({ length: 30 }, (_, index) => `c${index}=1`)
  await Promise.all(added.map((cookie) => get(`/?set=${cookie}`)))
  expect((await cookies()).sort()).toEqual([...added, 'sid=first'].sort())
})

it.each([
  [false, ['sid=late']],
  [true, ['sid=newer']],
])('with a newer login (%s), a late Set-Cookie leaves %s', async (isReplaced, expected) => {
  const { get, gates, arrival, sessions, cookies, live } = await setUp()
  live.add('newer')
  gates['/slow'] = gate()
  const slow = get('/slow?set=sid=late')
  await arrival('/slow')
  if (isReplaced) await sessions.import({ ...REF, actor: { door: 'api' } }, 'sid=newer')
  gates['/slow'].open()
  await slow
  expect(await cookies()).toEqual(expected)
})

it('retries, and marks nothing, when another call has rotated the refused cookie', async () => {
  const { get, gates, arrival, live, stored } = await setUp()
  gates['/slow'] = gate()
  const slow = get('/slow')
  await arrival('/slow')
  await get('/?set=sid=second')
  live.add('second').delete('first')
  gates['/slow'].open()
  expect(await (await slow).json()).toEqual({ sid: 'second' })
  expect((await stored()).status).toBe('connected')
})

it('answers NOT_CONNECTED when nothing can log in, until the site takes the session again', async () => {
  const { get, live, stored } = await setUp()
  live.clear()
  await expect(get('/me')).rejects.toMatchObject({ code: 'NOT_CONNECTED' })
  expect((await stored()).status).toBe('needs_reconnect')
  live.add('first')
  expect((await get('/me')).status).toBe(200)
  expect((await stored()).status).toBe('connected')
})

it('leaves a plugin with no `session` connected until its cookies expire', async () => {
  const { get, live, clock, profiles, site } = await setUp({})
  await get('/?set=sid=first;Max-Age=60')
  live.clear()
  profiles.login = ['other']
  expect([(await get('/')).status, (await get('/')).status]).toEqual([401, 401])
  clock.time += 60_000
  await expect(get('/')).rejects.toMatchObject({ code: 'NOT_CONNECTED' })
  expect(site.requests).toHaveLength(3)
})

it('sends a streamed body once, and reconnects on the next call without a new sign-in time', async () => {
  const { get, live, profiles, site, stored, clock } = await setUp()
  const { connectedAt } = await stored()
  clock.time += 1000
  live.add('second').delete('first')
  profiles.login = ['second']
  expect((await get('/up', { method: 'POST', body: Readable.from(['x']) })).status).toBe(401)
  expect((await get('/me')).status).toBe(200)
  expect(site.requests.map(({ url }) => url).filter((url) => url !== '/ping')).toEqual([
    '/up',
    '/me',
  ])
  expect(await stored()).toMatchObject({ status: 'connected', connectedAt })
})

it('counts a connect by hand as open for as long as its window is', async () => {
  const { sessions, browsers, clock } = await setUp()
  const closing = gate()
  const expiresAt = () => clock.time + 600_000
  const window = { async goto() {}, async close() {}, closed: closing.opened, expiresAt }
  browsers.openPrivate = vi.fn(async () => window)
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => vi.useRealTimers())
  const isOpen = async () => (await sessions.status(REF)).connecting
  await sessions.start(REF)
  const [{ lifeMs, beforeExtend }] = browsers.openPrivate.mock.lastCall
  expect(lifeMs).toBe(600_000)

  await beforeExtend(clock.time + 1_200_000)
  vi.setSystemTime(clock.time + 1_100_000)
  expect(await isOpen()).toBe(true)
  closing.open()
  await expect.poll(isOpen).toBe(false)
  await beforeExtend(clock.time + 1_800_000)
  expect(await isOpen()).toBe(false)
  await expect(sessions.capture(REF)).rejects.toMatchObject({ code: 'NO_LOGIN_OPEN' })
})

it('reads the agent profile only for a shared site', async () => {
  const { get, live, profiles, sessions } = await setUp()
  live.add('second').delete('first')
  profiles.agent = ['second']
  await expect(get('/')).rejects.toMatchObject({ code: 'NOT_CONNECTED' })
  await sessions.share(REF, true)
  profiles.agent = ['second']
  expect((await get('/')).status).toBe(200)
})

it("reconnects off the call's clock, and goes on when the first caller leaves", async () => {
  const { open, get, live, profiles, gates, arrival, site } = await setUp()
  live.add('second').delete('first')
  profiles.login = ['second']
  gates['/ping'] = gate()
  const leaving = new AbortController()
  let isOffTheClock = false
  const credential = await open((work) => {
    isOffTheClock = true
    return work()
  })
  const first = credential.http(site.url, { signal: leaving.signal }).catch((error) => error)
  await arrival('/ping')
  expect(isOffTheClock).toBe(true)
  const second = get('/')
  leaving.abort('left')
  gates['/ping'].open()
  expect([await first, (await second).status]).toEqual(['left', 200])
  expect(
    site.requests.filter(({ url, headers }) => url === '/ping' && headers.cookie === 'sid=second'),
  ).toHaveLength(1)
})

it('stands down at the tab limit, recording nothing', async () => {
  const reconnect = { steps: [{ goto: 'loginUrl' }] }
  const { get, live, sessions } = await setUp({ session: WITH_PROBE, reconnect })
  live.clear()
  await expect(get('/')).rejects.toMatchObject({
    code: 'NOT_CONNECTED',
    details: { reason: 'TAB_LIMIT' },
  })
  expect(await sessions.status(REF)).toMatchObject({ latestRun: null, cooldownUntil: null })
})

it("opens no private address to the recipe of a member's site", async () => {
  const reconnect = { steps: [{ goto: 'loginUrl' }] }
  const { sessions, browsers, integration } = await setUp({ session: WITH_PROBE, reconnect })
  const opened = vi.spyOn(browsers, 'openPrivate')
  await sessions.test(REF)
  integration.trust = 'member'
  await sessions.test(REF)
  expect(opened.mock.calls.map(([{ hosts }]) => hosts.includes('127.0.0.1'))).toEqual([true, false])
})

it('ends the wait of a failed run once its recipe has changed', async () => {
  const reconnect = { steps: [{ goto: 'loginUrl' }] }
  const { sessions, browsers } = await setUp({ session: WITH_PROBE, reconnect })
  // A window that has no page fails the run.
  const context = { async close() {}, pages: () => [] }
  browsers.openPrivate = vi.fn(async () => ({ context, async close() {} }))
  await sessions.test(REF)
  expect(await sessions.test(REF)).toMatchObject({ ok: false, reason: 'BROWSER_FAILED' })
  expect(browsers.openPrivate).toHaveBeenCalledTimes(1)
  await sessions.recipeChanged(REF)
  await sessions.test(REF)
  expect(browsers.openPrivate).toHaveBeenCalledTimes(2)
})

it.each([
  ['a capture', 'capture', ['first'], { copies: 1, forgets: 0, unconfirmed: false }],
  [
    'a capture, beside another live session',
    'capture',
    ['other'],
    { copies: 1, forgets: 1, unconfirmed: false },
  ],
  ['an import', 'import', [], { copies: 0, forgets: 0, unconfirmed: false }],
  [
    'an import that is newer than its bindings',
    'import',
    ['other'],
    { copies: 0, forgets: 0, unconfirmed: true },
    -1,
  ],
])(
  'migrates a login with no signIn: %s',
  async (_, source, inProfile, expected, boundAfterMs = 1) => {
    const { sessions, browsers, connections, stored, profiles, live, records, get, clock, vault } =
      await setUp()
    clock.time += boundAfterMs
    await vault.put('u1', { name: 'Work', value: 'a password' })
    Object.assign(browsers, { copyLogin: vi.fn(), forgetLogin: vi.fn() })
    const { secret, revision } = await stored()
    const old = { id: 'login_old', source, cookies: secret.cookies, tried: [] }
    await connections.update(REF, revision, { secret: old })
    const choice = { ...REF, claimed: true, bindings: { password: 'Work' }, sharedDomains: [] }
    await records['cookie-choices'].put('u1', [choice])
    profiles.login = inProfile
    live.add('other')

    await sessions.status(REF)
    const { unconfirmed, bindings } = await sessions.status(REF)
    const [copies, forgets] = [browsers.copyLogin, browsers.forgetLogin].map(
      (it) => it.mock.calls.length,
    )
    expect({ copies, forgets, unconfirmed }).toEqual(expected)
    expect(bindings).toEqual(choice.bindings)
    expect(await (await get('/')).json()).toEqual({ sid: 'first' })
    live.delete('first')
    await expect(get('/')).rejects.toMatchObject({ code: 'NOT_CONNECTED' })
  },
)

it('names the secrets that a call was sent, and has no token', async () => {
  const { open, site } = await setUp()
  const credential = await open()
  await credential.http(`${site.url}/?set=a=${'a'.repeat(16)};HttpOnly&set=b=${'b'.repeat(16)}`)
  expect(credential.secrets()).toEqual(['a'.repeat(16)])
  await expect(credential.getToken()).rejects.toMatchObject({ code: 'NO_TOKEN' })
})
