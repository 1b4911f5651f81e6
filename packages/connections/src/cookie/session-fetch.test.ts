import { memoryLeases, memoryRecords } from '@workbench/common'
import { createEgress } from '@workbench/egress'
import { startService } from '@workbench/fixtures/http'
import { temporaryStore } from '@workbench/store/testing'
import { expect, it, onTestFinished } from 'vitest'
import { createVault } from '../vault/vault.ts'
import { createCookieSessions } from './sessions.ts'

const REF = { userId: 'u1', integration: 'wiki', account: 'default' }
const PERSON = { id: 'u1', door: 'portal' }
const LOGGED_OUT = '<form id="login">'
const PROBE = { path: '/me', alive: [200], identity: 'Hello (\\w+)' }
const BY_CONTENT = { session: { probe: PROBE, dead: { content: 'id="login"' } } }
const BY_STATUS = { session: { probe: PROBE, dead: { status: [403] } } }
const BY_REDIRECT = { session: { probe: PROBE, dead: { status: [302], redirectTo: '/login' } } }
const CSRF = { csrf: [{ from: { field: 'token', page: '/edit' }, field: 'token' }] }

/**
 * A wiki with one session at a time, and a CSRF token for each. A reconnect finds the current
 * session in the login profile, so it needs no browser.
 */
async function setUp(manifest, { definition, allowHosts } = {}) {
  const state = { sid: 's1', reconnects: 0, saved: [], isDown: false }
  const site = await startService(({ method, url, headers, body }, response) => {
    response.setHeader('content-type', 'text/html')
    if (url === '/me' && state.isDown) return response.writeHead(503).end()
    if (headers.cookie?.includes('sid=eve')) return response.end('Hello eve.')
    const [, status, sid] = /^\/set-(\d+)-(\w+)$/.exec(url) ?? []
    if (sid) {
      if (sid !== 'eve') state.sid = sid
      if (status === '302') response.setHeader('location', '/')
      return response.writeHead(status, { 'set-cookie': `sid=${sid}; Path=/` }).end()
    }
    const isIn = headers.cookie?.includes(`sid=${state.sid}`)
    if (isIn && method === 'POST') state.saved.push(body)
    if (url === '/save-and-end') state.sid = 's2'
    if (!isIn || url === '/save-and-end') {
      const status = manifest.session.dead.status?.[0] ?? 200
      return response
        .writeHead(status, { 'set-cookie': 'sid=visitor; Path=/', location: '/login' })
        .end(LOGGED_OUT)
    }
    if (url === '/quote') return response.end(`Hello ann. <pre>${LOGGED_OUT}</pre>`)
    return response.end(`Hello ann. <form><input name="token" value="for-${state.sid}"></form>`)
  })
  const network = createEgress({ allowHosts: allowHosts?.(site) })
  onTestFinished(() => Promise.all([network.close(), site.close()]))

  const auth = { type: 'cookie', loginUrl: site.url, targetDomain: '127.0.0.1', ...manifest }
  const integration = { id: 'wiki', name: 'wiki', trust: 'operator', auth, ...definition?.(site) }
  const { connections } = await temporaryStore({ users: ['u1'] })
  const records = {}
  const windows = []
  const sessions = createCookieSessions({
    definitions: { require: async () => integration, byId: async () => integration },
    connections,
    store: { records: (kind) => (records[kind] ??= memoryRecords()), leases: memoryLeases() },
    browsers: {
      async openPrivate(options) {
        windows.push(options)
        throw new Error('No browser.')
      },
      async loginCookies() {
        state.reconnects++
        return [{ name: 'sid', value: state.sid, domain: '127.0.0.1', path: '/', expires: -1 }]
      },
    },
    vault: createVault({ records: memoryRecords() }),
    network,
    log: console,
  })
  const connect = () => sessions.import({ ...REF, actor: PERSON }, 'sid=s1')
  if (!definition) await connect()
  const open = async () =>
    sessions.mode.open(integration, await connections.get('u1', 'wiki'), {
      offTheClock: (work) => work(),
    })
  const get = async (path, init) => (await open()).http(new URL(path, site.url), init)
  const post = (path, body = 'text=hi') =>
    get(path, { method: 'POST', body: new URLSearchParams(body) })
  return { state, site, sessions, windows, connect, open, get, post }
}

it.each([
  ['reconnects', BY_CONTENT, 'Hello ann'],
  ['is taken for the answer without dead.content', { session: { dead: {} } }, LOGGED_OUT],
])('a read that gets a logged-out page with 200 %s', async (_name, manifest, text) => {
  const { state, get } = await setUp(manifest)
  state.sid = 's2'
  expect(await (await get('/page')).text()).toContain(text)
})

it('gives a page that quotes the logged-out text, at no cost of a login', async () => {
  const { state, get, post } = await setUp(BY_CONTENT)
  expect(await (await get('/quote')).text()).toContain('<pre>')
  expect(await (await post('/quote')).text()).toContain('<pre>')
  expect(state).toMatchObject({ reconnects: 0, saved: ['text=hi'] })
})

it('fails, and keeps its cookies, where the probe cannot judge a logged-out page', async () => {
  const { state, get } = await setUp(BY_CONTENT)
  Object.assign(state, { sid: 's2', isDown: true })
  await expect(get('/page')).rejects.toThrow('could not be checked')
  Object.assign(state, { sid: 's1', isDown: false })
  expect(await (await get('/page')).text()).toContain('Hello ann')
  expect(state.reconnects).toBe(0)
})

it('neither repeats a write that got the logged-out page, nor reports it as made', async () => {
  const { state, get, post } = await setUp(BY_CONTENT)
  await expect(post('/save-and-end')).rejects.toMatchObject({
    code: 'UPSTREAM_ERROR',
    message: expect.stringContaining('not sent again'),
    details: { started: true },
  })
  expect(state.saved).toEqual(['text=hi'])
  expect(await (await get('/page')).text()).toContain('Hello ann')
})

it.each([
  ['content', BY_CONTENT],
  ['status', BY_STATUS],
])("after an end known by its %s, a write has the new session's token", async (_name, dead) => {
  const { state, post } = await setUp({ ...dead, ...CSRF })
  // The first write meets the end as it loads the page, and the third has a token at hand.
  for (const sid of ['s2', 's2', 's3']) {
    state.sid = sid
    expect((await post('/save')).status).toBe(200)
  }
  expect(state.saved).toEqual(['s2', 's2', 's3'].map((sid) => `token=for-${sid}&text=hi`))
})

it.each([
  ['content', BY_CONTENT, 'UPSTREAM_ERROR'],
  ['status', BY_STATUS, 403],
  ['a redirect', BY_REDIRECT, 'UPSTREAM_ERROR'],
])("by %s, a handler's own token does not go with a new session", async (_name, dead, outcome) => {
  const { state, post } = await setUp({ ...dead, ...CSRF })
  state.sid = 's2'
  const result = await post('/save', 'token=for-s1').catch((error) => error)
  expect(result.code ?? result.status).toBe(outcome)
  expect(state.saved).toEqual([])
})

it('fails a write that is sent to the login page while the probe is down', async () => {
  const { state, post } = await setUp(BY_REDIRECT)
  Object.assign(state, { sid: 's2', isDown: true })
  await expect(post('/save')).rejects.toThrow('could not be checked')
})

const ANY_REDIRECT = { session: { probe: PROBE, dead: { status: [302] } } }
const NAMELESS = { session: { ...BY_STATUS.session, probe: { path: '/me', alive: [200] } } }

it.each([
  ['a form', BY_STATUS, 'POST', 200, 'ann'],
  ['a link', BY_STATUS, 'GET', 302, 'ann'],
  ['a reply that looks logged out', ANY_REDIRECT, 'POST', 302, 'ann'],
  ['a form where the probe names no one', NAMELESS, 'POST', 200, 'eve'],
])(
  'after a login as eve by %s, calls are made as',
  async (_name, manifest, method, status, user) => {
    const { get } = await setUp(manifest)
    await get(`/set-${status}-eve`, { method })
    expect(await (await get('/page')).text()).toContain(`Hello ${user}`)
  },
)

it('keeps the cookie that a write rotates, at the cost of one probe before the next call', async () => {
  const { state, site, open, get, post } = await setUp(BY_STATUS)
  site.requests.length = 0
  await post('/save')
  await get('/set-200-s2')
  const { http } = await open()
  await http(`${site.url}/set-302-s3`, { method: 'POST' })
  await http(`${site.url}/notice`)
  for (const path of ['/a', '/b']) expect(await (await get(path)).text()).toContain('Hello ann')
  const paths = site.requests.map(({ url }) => url).join(' ')
  expect(paths).toBe('/save /set-200-s2 /set-302-s3 /notice /me /a /b')
  expect(state.reconnects).toBe(0)
})

it("holds a member's site to public addresses and EGRESS_ALLOW_HOSTS", async () => {
  const definition = () => ({ trust: 'member' })
  const refused = await setUp(BY_CONTENT, { definition })
  await expect(refused.connect()).rejects.toThrow('EGRESS_ALLOW_HOSTS')
  await expect(refused.sessions.start(REF)).rejects.toThrow('No browser')
  expect(refused.windows).toMatchObject([{ hosts: [] }])
  expect(refused.site.requests).toEqual([])

  const allowHosts = ({ port }) => [`127.0.0.1:${port}`]
  const { connect, get } = await setUp(BY_CONTENT, { definition, allowHosts })
  await connect()
  expect((await get('/page')).status).toBe(200)
  await expect(get(refused.site.url)).rejects.toMatchObject({ code: 'HOST_NOT_ALLOWED' })
})

it('sends a session to another port only where no origins are pinned', async () => {
  const loose = await setUp(BY_CONTENT)
  const pinned = await setUp(BY_CONTENT, { definition: ({ url }) => ({ pinnedOrigins: [url] }) })
  await pinned.connect()
  await expect(pinned.get(loose.site.url)).rejects.toThrow('goes only to')
  expect(await (await loose.get(pinned.site.url)).text()).toContain('Hello ann')
})

it('masks the bound password as soon as it is bound or changed, and not the user name', async () => {
  const credentials = [
    { key: 'name', label: 'Name' },
    { key: 'password', label: 'Password', secret: true },
  ]
  const steps = credentials.map(({ key }) => ({ fill: `#${key}`, value: `{{cred:${key}}}` }))
  const { sessions, open } = await setUp({ ...BY_CONTENT, reconnect: { credentials, steps } })
  const put = (name, value) => sessions.vault.put('u1', { name, value }, PERSON)
  const secrets = async () => (await open()).secrets().filter((it) => it !== 's1')
  await put('name', 'ann-the-author')
  await put('password', 'first password')
  expect(await secrets()).toEqual([])
  await sessions.bind(REF, { name: 'name', password: 'password' }, PERSON)
  expect(await secrets()).toEqual(['first password'])
  await put('password', 'second password')
  expect(await secrets()).toEqual(['second password'])
})
