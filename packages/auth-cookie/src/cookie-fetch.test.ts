import { createEgress } from '@workbench/egress'
import { startService } from '@workbench/fixtures/http'
import { describe, expect, it, onTestFinished } from 'vitest'
import { cookieFetch, importCookies, isDeadResponse, memoryJar, probeSession } from './index.ts'

const site = {
  loginUrl: 'https://app.example.com/login',
  targetDomain: 'app.example.com',
  cookieDomains: ['.files.example.net'],
  session: {
    probe: { path: '/ping', alive: [200] },
    dead: { status: [401, 302], redirectTo: '/login' },
  },
}
const cookie = (name, rest = {}) => ({
  name,
  value: '1',
  domain: 'app.example.com',
  hostOnly: true,
  path: '/',
  secure: false,
  ...rest,
})

/** Records each request, and answers with the next of `replies`. */
function setUp(cookies, replies = [], on = site) {
  const clock = { time: 1_000_000 }
  const now = () => clock.time
  const sent = []
  const fetch = async (url, init) => {
    sent.push({ url: String(url), cookie: new Headers(init.headers).get('cookie') })
    return new Response(null, replies.shift())
  }
  const jar = memoryJar(cookies, now)
  const http = cookieFetch({ site: on, jar, fetch, now })
  const headerFor = (url, init) => http(url, init).then(() => sent.at(-1).cookie)
  return { http, headerFor, sent, jar, clock, fetch }
}
const setting = (...lines) => ({ headers: lines.map((line) => ['set-cookie', line]) })

describe('where cookies go', () => {
  it.each([
    ['https://example.com/', 'cookieDomains'],
    ['https://mail.example.com/', 'cookieDomains'],
    ['https://app.example.com.evil.test/', 'cookieDomains'],
    ['https://notapp.example.com/', 'cookieDomains'],
    ['http://app.example.com/', 'loginUrl'],
  ])('refuses %s', async (url, setting) => {
    const { http, sent } = setUp([cookie('a', { domain: 'example.com', hostOnly: false })])
    await expect(http(url)).rejects.toMatchObject({
      code: 'HOST_NOT_ALLOWED',
      details: { setting },
    })
    expect(sent).toEqual([])
    await http('https://APP.example.com./')
    expect(sent[0].cookie).toBe('a=1')
  })

  it('uses plain http on the origin of an http: loginUrl alone, and without Secure cookies', async () => {
    const plain = { ...site, loginUrl: 'http://app.example.com:8080/login' }
    const { http, headerFor } = setUp([cookie('a'), cookie('s', { secure: true })], [], plain)
    expect(await headerFor('http://app.example.com:8080/')).toBe('a=1')
    expect(await headerFor('https://app.example.com/')).toBe('a=1; s=1')
    await expect(http('http://app.example.com/')).rejects.toMatchObject({
      code: 'HOST_NOT_ALLOWED',
    })
  })

  it('picks by domain, path and expiry, the longest path first', async () => {
    const { headerFor, clock } = setUp([
      cookie('host'),
      cookie('wide', { hostOnly: false }),
      cookie('api', { path: '/api' }),
      cookie('brief', { expiresAt: 1_000_001 }),
      cookie('files', { domain: 'files.example.net' }),
    ])
    expect(await headerFor('https://app.example.com/api/x')).toBe('api=1; host=1; wide=1; brief=1')
    clock.time++
    expect(await headerFor('https://app.example.com/apiary')).toBe('host=1; wide=1')
    expect(await headerFor('https://eu.app.example.com/api')).toBe('wide=1')
    expect(await headerFor('https://files.example.net/')).toBe('files=1')
    expect(await headerFor('https://eu.files.example.net/')).toBe(null)
  })

  it("adds a handler's own cookies to the one header, but not in place of a stored one", async () => {
    const { headerFor } = setUp([cookie('sid')])
    const headers = { Cookie: 'sid=forged; lang=de' }
    expect(await headerFor('https://app.example.com/', { headers })).toBe('sid=1; lang=de')
  })
})

describe('Set-Cookie', () => {
  it('replaces, adds and removes, with Max-Age counted from the response', async () => {
    const reply = setting(
      'a=2; Path=/',
      'b=; Path=/; Max-Age=0',
      'c=3; Max-Age=60; Expires=Thu, 01 Jan 1970 00:00:00 GMT',
    )
    const { http, headerFor, clock } = setUp([cookie('a'), cookie('b'), cookie('z')], [reply])
    await http('https://app.example.com/docs/page')
    clock.time += 59_000
    expect(await headerFor('https://app.example.com/docs')).toBe('c=3; a=2; z=1')
    expect(await headerFor('https://app.example.com/')).toBe('a=2; z=1')
    clock.time += 1000
    expect(await headerFor('https://app.example.com/docs')).toBe('a=2; z=1')
  })

  it('ignores what a browser would', async () => {
    const refused = [
      'a=1; Domain=com',
      'b=1; Domain=files.example.net',
      '__Host-c=1; Path=/',
      '__Secure-d=1',
      `e=${'x'.repeat(4096)}`,
    ]
    const { http, jar } = setUp([], [setting(...refused, 'ok=1; Domain=.Example.com')])
    await http('https://app.example.com/')
    expect(jar.read()).toMatchObject([{ name: 'ok', domain: 'example.com', hostOnly: false }])
  })

  it('replaces a pasted cookie wherever the site turns out to keep it', async () => {
    const { cookies } = importCookies(site, 'Cookie: sid=old')
    const { http, headerFor } = setUp(cookies, [setting('sid=new; Domain=example.com; Path=/')])
    await http('https://app.example.com/')
    expect(await headerFor('https://app.example.com/')).toBe('sid=new')
  })

  it('is not taken from a refusal', async () => {
    const replies = [401, 403].map((status) => ({ status, ...setting(`a=${status}`) }))
    const { http, jar } = setUp([cookie('a')], replies)
    await http('https://app.example.com/')
    expect(jar.read()[0].value).toBe('1')
    await http('https://app.example.com/')
    expect(jar.read()[0].value).toBe('403')
  })
})

it('over a socket: follows no redirect, retries a GET when asked, and keeps UTF-8', async () => {
  const service = await startService(({ url, headers }, response) => {
    if (url === '/moved') return response.writeHead(302, { location: '/elsewhere' }).end()
    if (url === '/busy' || !headers.cookie) {
      const line = Buffer.from('city=Köln€').toString('latin1')
      return response.writeHead(429, { 'retry-after': '0', 'set-cookie': line }).end()
    }
    return { cookie: Buffer.from(headers.cookie, 'latin1').toString() }
  })
  const egress = createEgress()
  onTestFinished(() => Promise.all([egress.close(), service.close()]))
  const local = { loginUrl: service.url, targetDomain: '127.0.0.1' }
  const http = cookieFetch({ site: local, jar: memoryJar([]), fetch: egress.trusted })

  expect(await (await http(service.url)).json()).toEqual({ cookie: 'city=Köln€' })
  expect((await http(`${service.url}/moved`, { redirect: 'follow' })).status).toBe(302)
  expect((await http(`${service.url}/busy`, { method: 'POST' })).status).toBe(429)
  expect(service.requests.map(({ url }) => url)).toEqual(['/', '/', '/moved', '/busy'])
})

it.each([
  [401, undefined, true],
  [403, undefined, false],
  [302, '/login?next=/', true],
  [302, 'https://sso.example.org/login/start', true],
  [302, '/done?from=/login', false],
  [302, undefined, false],
  [303, '/login', false],
])('counts %i to %s as dead: %s', (status, location, dead) => {
  const response = new Response(null, { status, headers: location ? { location } : {} })
  expect(isDeadResponse(site, response)).toBe(dead)
  expect(isDeadResponse({ ...site, session: undefined }, response)).toBe(false)
})

it('probes, and gives back a cookie that the probe rotated', async () => {
  const { fetch, sent } = setUp([], [setting('a=2'), { status: 401 }, { status: 500 }])
  const probe = (on) => probeSession({ site: on, cookies: [cookie('a')], fetch })
  expect(await probe(site)).toMatchObject({ state: 'alive', cookies: [{ value: '2' }] })
  expect((await probe({ ...site, loginUrl: 'https://sso.example.org:8443/' })).state).toBe('dead')
  expect((await probe({ ...site, loginUrl: 'https://app.example.com:8443/' })).state).toBe(
    'unknown',
  )
  expect(sent.map(({ url }) => new URL(url).host)).toEqual([
    'app.example.com',
    'app.example.com',
    'app.example.com:8443',
  ])
})
