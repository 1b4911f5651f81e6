import { startLoginSite } from '@workbench/fixtures/login-site'
import { signIn } from '@workbench/fixtures/session'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { startCookieWorld, startOpenSite } from './cookie-world.ts'

const IMPORT = '/api/integrations/open/session/import'
const EXPORT = '/api/integrations/open/session/export'
let world
let open
let totp

beforeAll(async () => {
  open = await startOpenSite('127.0.0.2')
  totp = await startLoginSite({ form: 'totp' })
  world = await startCookieWorld({ open, totp }, { CHROMIUM_PATH: '/nonexistent/chromium' })
})
afterAll(() => world?.close())

async function logIn() {
  const response = await fetch(`${open.url}/login`)
  return /session=(\w+)/.exec(response.headers.get('set-cookie'))[1]
}
const asJson = (value, rest) => [{ name: 'session', value, domain: '127.0.0.2', ...rest }]

describe('with no Chromium', () => {
  test.each([
    ['{cookies}', (value) => ({ cookies: asJson(value) })],
    ['a bare array', (value) => asJson(value, { hostOnly: true, httpOnly: true })],
    ['{text}', (value) => ({ text: `Cookie: session=${value}` })],
    [
      'a raw file',
      (value) => `\uFEFF# Cookies\r\n#HttpOnly_127.0.0.2 FALSE / FALSE 0 session ${value}\r\n`,
    ],
  ])('%s connects, and the cookie stays out of results', async (_, bodyOf) => {
    const { body } = await world.asAgent('POST', IMPORT, bodyOf(await logIn()))
    expect(body).toMatchObject({ connected: true, account: 'default', cookieCount: 1 })
    expect(await world.me('open')).toMatchObject({ result: { cookie: 'session=[redacted]' } })
  })

  test('a session cookie is masked even if page script can read it', async () => {
    const value = await logIn()
    await world.asAgent('POST', IMPORT, asJson(value, { httpOnly: false }))
    expect(await world.me('open')).toMatchObject({ result: { cookie: 'session=[redacted]' } })
  })

  test('a cookie that holds a preference is not masked', async () => {
    const text = `Cookie: session=${await logIn()}; tz=America/Los_Angeles`
    await world.asAgent('POST', IMPORT, { text })
    expect((await world.me('open')).result.cookie.split('; ').sort()).toEqual([
      'session=[redacted]',
      'tz=America/Los_Angeles',
    ])
  })

  test('a bad import names its line and loses nothing, and an export imports again', async () => {
    await world.asAgent('POST', IMPORT, asJson(await logIn()))
    const exported = await world.asPerson('GET', EXPORT)
    expect(await world.asAgent('POST', IMPORT, '# Cookies\noops')).toMatchObject({
      status: 400,
      body: { error: 'INVALID_COOKIES', message: expect.stringMatching(/^Line 2/) },
    })
    expect(await world.asPerson('GET', EXPORT)).toEqual(exported)
    await world.asPerson('POST', `${IMPORT}?account=copy`, exported)
    expect(await world.me('open', 'copy')).toMatchObject({
      result: { cookie: 'session=[redacted]' },
    })
    await world.asPerson('DELETE', '/api/connections/open?account=copy')
  })

  test('expired cookies are not connected', async () => {
    const connected = async () => (await world.asPerson('GET', '/api/integrations/open')).connected
    const value = await logIn()
    const importFor = async (ms) =>
      (await world.asAgent('POST', IMPORT, asJson(value, { expires: Date.now() + ms }))).status
    expect([await importFor(600_000), await connected()]).toEqual([200, true])
    // A cookie that expires on its way is refused.
    await expect.poll(() => importFor(500)).toBe(200)
    await expect.poll(connected, { timeout: 10_000, interval: 250 }).toBe(false)
    expect((await world.status('open')).session).toBe('expired')
  })

  test('connecting by hand and reconnecting say what is missing, and start no cooldown', async () => {
    const start = await world.portal.request('POST', '/api/auth/cookie/open/start')
    expect(start).toMatchObject({ status: 503, body: { error: 'BROWSER_UNAVAILABLE' } })
    await world.importStale('open')
    expect(await world.me('open')).toMatchObject({
      error: 'NOT_CONNECTED',
      reason: 'BROWSER_UNAVAILABLE',
      message: expect.stringContaining('CHROMIUM_PATH'),
    })
    expect(await world.status('open')).toMatchObject({ connecting: false, cooldownUntil: null })
  })
})

test.each([
  ['PUT', '/api/vault/entry', { value: 'secret' }, 200],
  ['GET', '/api/vault', undefined, 200],
  ['DELETE', '/api/vault/entry', undefined, 200],
  ['PUT', '/api/integrations/open/reconnect/bindings', { bindings: {} }, 200],
  ['GET', '/api/integrations/open/reconnect', undefined, 200],
  ['GET', EXPORT, undefined, 200],
  ['PUT', '/api/integrations/open/session/shared', { shared: false }, 200],
  ['POST', '/api/auth/cookie/open/start', undefined, 503],
  ['POST', '/api/auth/cookie/open/capture', undefined, 409],
  ['POST', '/api/auth/cookie/open/cancel', undefined, 200],
])('%s %s takes a portal session and refuses a key', async (method, path, body, status) => {
  await world.importStale('open')
  await world.asPerson('PUT', '/api/vault/entry', { value: 'earlier' })
  onTestFinished(() => world.portal.request('DELETE', '/api/vault/entry'))
  expect((await world.asAgent(method, path, body)).status).toBe(403)
  expect((await world.portal.request(method, path, body)).status).toBe(status)
})

test('a key that may not manage connections cannot import', async () => {
  const key = await world.workbench.createKey(undefined, '--read-only')
  const reply = await world.workbench.request('POST', IMPORT, { key, body: 'session=x' })
  expect(reply.status).toBe(403)
})

test('the vault lists what uses each entry, to its owner alone and without values', async () => {
  const BINDINGS = '/api/integrations/totp/reconnect/bindings'
  const refusal = async (bindings) =>
    (await world.portal.request('PUT', BINDINGS, { bindings })).body.message
  await world.importStale('totp')
  expect(await world.me('totp')).toMatchObject({
    reason: 'UNBOUND',
    message: expect.stringContaining('Email, Password'),
  })

  await world.bind('totp', { password: totp.password, otp: totp.seed })
  const usedAs = (slot) => [{ integration: 'totp', account: 'default', slot }]
  const listed = await world.portal.request('GET', '/api/vault')
  expect(listed.body.entries).toMatchObject([
    { name: 'totp-otp', kind: 'totp', usedBy: usedAs('otp') },
    { name: 'totp-password', kind: 'secret', usedBy: usedAs('password') },
  ])
  expect(listed.text).not.toContain(totp.seed)

  expect(await refusal({ pin: 'totp-otp' })).toMatch(/The slots are: username, password, otp/)
  expect(await refusal({ password: 'hunter2' })).toBe(
    'Password: the vault has no such entry. Add it first.',
  )
  expect(await refusal({ password: 'totp-otp' })).toMatch(/is a TOTP seed/)
  expect(await refusal({ otp: 'totp-password' })).toMatch(/needs a TOTP seed/)

  // A seed that another account types as a plain secret stays one.
  await world.asPerson('PUT', '/api/vault/both', { value: totp.seed })
  const bindAs = (account, bindings) =>
    world.asPerson('PUT', `${BINDINGS}?account=${account}`, { bindings })
  expect(await refusal({ password: 'both', otp: 'both' })).toMatch(/cannot be both/)
  await bindAs('plain', { password: 'both' })
  await bindAs('coded', { otp: 'both' })
  const { entries } = await world.asPerson('GET', '/api/vault')
  expect(entries[0]).toMatchObject({ name: 'both', kind: 'secret', usedBy: { length: 2 } })

  await world.workbench.mustRun('user', 'add', 'other@example.com')
  const other = await signIn(world.workbench, 'other@example.com')
  expect((await other.request('GET', '/api/vault')).body).toEqual({ entries: [] })
  expect((await other.request('GET', '/api/integrations/totp/session/export')).status).toBe(404)

  await world.asPerson('DELETE', '/api/vault/totp-password')
  expect((await world.status('totp')).bindings).toEqual({ otp: 'totp-otp' })
  await world.asPerson('DELETE', '/api/connections/totp')
  expect((await world.status('totp')).bindings).toEqual({})
})
