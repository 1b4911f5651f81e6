import { hasChromium, launchChromium } from '@workbench/fixtures/chromium'
import { freePort } from '@workbench/fixtures/http'
import { authorize, startOidc } from '@workbench/fixtures/oidc'
import { redeemLink, signIn } from '@workbench/fixtures/session'
import { createWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'

const START = '/api/auth/oidc/start'
const verified = (email) => ({ email, email_verified: true })
const accounts = { unverified: { email: 'eve@example.com', email_verified: false } }
let idp
let workbench
let sources = 0

beforeAll(async () => {
  const port = await freePort()
  const redirectUris = [`http://localhost:${port}/api/auth/oidc/callback`]
  idp = await startOidc({ redirectUris, accounts })
  workbench = await createWorkbench({
    env: {
      PORT: String(port),
      TRUST_PROXY: '1',
      OIDC_ISSUER: idp.url,
      OIDC_CLIENT_ID: idp.clientId,
      OIDC_CLIENT_SECRET: idp.clientSecret,
      OIDC_ALLOWED_DOMAINS: '@Example.com, example.org',
    },
  })
  await workbench.start()
})
afterAll(() => Promise.all([workbench.close(), idp.close()]))

/** Goes as far as the provider's answer. Each browser is a source of its own. */
async function begin(login, { refuse, search = '', cookie = '' } = {}) {
  const { headers } = await workbench.request('GET', START + search, { headers: { cookie } })
  const answer = await authorize(headers.get('location'), { login, refuse })
  return {
    path: answer.pathname + answer.search,
    cookie: headers.get('set-cookie').split(';')[0],
    source: `192.0.2.${++sources}`,
  }
}

async function finish({ path, cookie, source }) {
  const headers = { cookie, 'x-forwarded-for': source }
  return (await workbench.request('GET', path, { headers })).headers.get('location')
}

const landing = async (login, options) => finish(await begin(login, options))
const userOf = async (session) => (await session.request('GET', '/api/session')).body.user
const userAfter = async (login) => userOf(await redeemLink(workbench, await landing(login)))

test('an allowed domain gets in as a member, and goes on to where it was going', async () => {
  expect((await workbench.request('GET', '/api/session/methods')).body).toEqual({ oidc: true })
  const link = await landing('Ada@example.com', { search: '?next=%2Fconnect%2F1%3Fa%3Db' })
  expect(link).toMatch(/^\/login\?next=%2Fconnect%2F1%3Fa%3Db#\S+$/)
  const user = await userOf(await redeemLink(workbench, link))
  expect(user).toMatchObject({ email: 'ada@example.com', admin: false, oidc: true })
  await expect(redeemLink(workbench, link)).rejects.toThrow('LINK_INVALID')
})

test('another domain gets in only by invitation', async () => {
  for (const login of ['guest@notexample.com', 'guest@sub.example.com']) {
    expect(await landing(login)).toBe('/login?error=NOT_INVITED')
  }
  await workbench.mustRun('user', 'add', 'guest@notexample.com', '--admin')
  expect((await userAfter('guest@notexample.com')).admin).toBe(true)
  await workbench.mustRun('user', 'suspend', 'guest@notexample.com')
  expect(await landing('guest@notexample.com')).toBe('/login?error=USER_SUSPENDED')
})

test('a first sign-in goes on record, and a later one does not', async () => {
  await workbench.mustRun('user', 'add', 'known@example.org')
  for (const [email, action] of [
    ['new@example.org', 'person.added'],
    ['known@example.org', 'person.changed'],
  ]) {
    await landing(email)
    const session = await redeemLink(workbench, await landing(email))
    expect((await session.request('GET', '/api/activity')).body.entries).toMatchObject([
      { action, subject: `${email} (linked to OIDC)` },
    ])
  }
})

test('an email counts only when it is verified', async () => {
  expect(await landing('unverified')).toBe('/login?error=EMAIL_NOT_VERIFIED')
  accounts.unverified.email_verified = true
  expect((await userAfter('unverified')).email).toBe('eve@example.com')
})

test('an account follows its subject and not its email, until it is unlinked', async () => {
  accounts.first = verified('kim@example.com')
  const { id } = await userAfter('first')
  Object.assign(accounts, { first: verified('k@elsewhere.test'), second: accounts.first })
  expect((await userAfter('first')).id).toBe(id)
  expect(await landing('second')).toBe('/login?error=IDENTITY_MISMATCH')

  await workbench.mustRun('user', 'unlink', 'kim@example.com')
  expect((await userAfter('second')).id).toBe(id)
  expect(await landing('first')).toBe('/login?error=NOT_INVITED')
})

test('an answer works once, and only in the browser that asked', async () => {
  const [mine, theirs] = [await begin('lin@example.com'), await begin('max@example.com')]
  const secondTab = await begin('lin@example.com', { cookie: mine.cookie })
  for (const cookie of ['', theirs.cookie]) {
    expect(await finish({ ...mine, cookie })).toBe('/login?error=OIDC_EXPIRED')
  }
  expect(await finish({ ...mine, cookie: secondTab.cookie })).toContain('#')
  expect(await finish(secondTab)).toContain('#')
  for (let n = 0; n < 8; n++) expect(await finish(mine)).toBe('/login?error=OIDC_EXPIRED')
  expect(await finish(mine)).toBe('/login?error=RATE_LIMITED')
  expect(await finish({ ...theirs, source: mine.source })).toContain('#')
})

test('a refusal and an outage are told apart', async () => {
  const refused = await landing('ada@example.org', { refuse: true, search: '?next=/agents' })
  expect(refused).toBe('/login?error=OIDC_DENIED&next=%2Fagents')
  onTestFinished(() => delete idp.controls.tokenFailure)
  for (const tokenFailure of [503, 'drop']) {
    Object.assign(idp.controls, { tokenFailure })
    expect(await landing('ada@example.org')).toBe('/login?error=OIDC_UNAVAILABLE')
  }
})

test.each(['https://a.test', '//a.test', '/\\a.test', '/\t/a.test', '/.//a.test', 'agents'])(
  'does not go on to %j',
  async (next) => {
    const reply = await workbench.request('GET', `${START}?${new URLSearchParams({ next })}`)
    expect([reply.status, reply.body.error]).toEqual([400, 'INVALID_REQUEST'])
  },
)

test.runIf(hasChromium())('a browser gets through, even from 127.0.0.1', async () => {
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  await page.goto(`http://127.0.0.1:${workbench.port}${START}?next=/agents`)
  await page.getByLabel('Login').fill('sam@example.com')
  await page.getByRole('button', { name: 'Sign in' }).click()
  const callback = page.waitForResponse(/\/oidc\/callback/)
  await page.getByRole('button', { name: 'Allow' }).click()
  expect((await callback).headers().location).toMatch(/^\/login\?next=%2Fagents#\S+$/)
})

test('keys pause after OIDC_REAUTH_DAYS, until the provider vouches again', async () => {
  async function restart(env) {
    await workbench.stop()
    await workbench.start(env)
  }
  const monthAgo = 'const now = Date.now; Date.now = () => now() - 31 * 86400000'
  await restart({ NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(monthAgo)}` })
  const { email } = await userAfter('leaver@example.com')
  const [key, ownerKey] = [await workbench.createKey(email), await workbench.createKey()]
  const statusOf = async (key) =>
    (await workbench.request('GET', '/api/connections', { key })).status

  await restart({ OIDC_REAUTH_DAYS: '32' })
  expect(await statusOf(key)).toBe(200)
  await restart()
  expect((await userOf(await signIn(workbench, email))).paused).toBe(true)
  expect([await statusOf(key), await statusOf(ownerKey)]).toEqual([401, 200])
  expect((await userAfter(email)).paused).toBe(false)
  expect(await statusOf(key)).toBe(200)
})

test('half-set OIDC stops the start, and an absent provider stops only itself', async () => {
  const other = await createWorkbench()
  onTestFinished(() => other.close())
  const startsAt = async () => (await other.request('GET', START)).headers.get('location')
  const half = { OIDC_ISSUER: `http://127.0.0.1:${await freePort()}`, OIDC_CLIENT_ID: 'id' }
  await expect(other.start(half)).rejects.toThrow('OIDC_CLIENT_SECRET: Required, since OIDC_ISSUER')
  await expect(other.start({ OIDC_ALLOWED_DOMAINS: 'a.test' })).rejects.toThrow('OIDC_ISSUER: Req')

  await other.start({ ...half, OIDC_CLIENT_SECRET: 'secret' })
  expect(await startsAt()).toBe('/login?error=OIDC_UNAVAILABLE')
  expect((await userOf(await signIn(other))).admin).toBe(true)

  await other.stop()
  await other.start()
  expect((await other.request('GET', '/api/session/methods')).body).toEqual({ oidc: false })
  expect(await startsAt()).toBe('/login?error=OIDC_NOT_CONFIGURED')
})
