import { hasChromium, launchChromium } from '@workbench/fixtures/chromium'
import { redeemLink, signIn } from '@workbench/fixtures/session'
import { OWNER, startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'

let workbench
beforeAll(async () => {
  workbench = await startWorkbench()
})
afterAll(() => workbench.close())

async function startAnother(env) {
  const another = await startWorkbench({ env })
  onTestFinished(() => another.close())
  return another
}

const newToken = async (server) => (await server.mustRun('login-link', OWNER)).split('#')[1]
const redeem = (server, token, headers) =>
  server.request('POST', '/api/session', { body: { token }, headers })
const statusWith = async (headers, method = 'GET') =>
  (await workbench.request(method, '/api/session', { headers })).status

test('every start prints a link, until someone has signed in', async () => {
  const fresh = await startAnother()
  const links = () => fresh.output().match(/http:\S+\/login#\S+/g)
  await fresh.stop()
  await fresh.start()
  expect(new Set(links()).size).toBe(2)
  const session = await redeemLink(fresh, links()[1])
  await fresh.stop('SIGKILL')
  await fresh.start()
  expect(links()).toHaveLength(2)
  const { body } = await session.request('GET', '/api/session')
  expect(body.user).toMatchObject({ email: OWNER, admin: true, oidc: false, paused: false })
})

test('login-link names a user who is missing', async () => {
  const { code, stdout, stderr } = await workbench.cli('login-link', 'nobody@example.com')
  expect([code, stdout]).toEqual([1, ''])
  expect(stderr).toContain('No user has the email nobody@example.com')
})

test('a session needs its cookie and its proof, and no key stands in for it', async () => {
  const { cookie, proof } = await signIn(workbench)
  expect(await statusWith({ cookie, 'x-workbench-proof': proof })).toBe(200)
  expect(await statusWith({ cookie })).toBe(401)
  expect(await statusWith({ 'x-workbench-proof': proof })).toBe(401)
  expect(await statusWith({ authorization: `Bearer ${await workbench.createKey()}` })).toBe(403)
})

test("a change needs the portal's Origin, and signing out ends only that session", async () => {
  const [session, other] = [await signIn(workbench), await signIn(workbench)]
  const { origin, ...headers } = session.headers
  for (const foreign of [{}, { origin: 'null' }, { origin: 'http://localhost:1' }]) {
    expect(await statusWith({ ...headers, ...foreign }, 'DELETE')).toBe(403)
  }
  expect(await statusWith({ ...headers, origin }, 'DELETE')).toBe(200)
  expect([await statusWith(headers), await statusWith(other.headers)]).toEqual([401, 200])
})

test('signing in again ends the session that it replaces', async () => {
  const { cookie, headers } = await signIn(workbench)
  await redeem(workbench, await newToken(workbench), { cookie })
  expect(await statusWith(headers)).toBe(401)
})

test('failures are limited by the socket, and a good link still works', async () => {
  const from = (n) => ({ 'x-forwarded-for': `192.0.2.${n}` })
  for (let n = 0; n < 10; n++) {
    expect((await redeem(workbench, 'wrong', from(n))).body.error).toBe('LINK_INVALID')
  }
  const limited = await redeem(workbench, 'wrong', from(10))
  expect([limited.status, limited.body.error]).toEqual([429, 'RATE_LIMITED'])
  expect(Number(limited.headers.get('retry-after'))).toBeGreaterThan(0)
  expect((await redeem(workbench, await newToken(workbench))).status).toBe(200)
})

test('behind a TLS proxy, the cookie is host-only and sources are told apart', async () => {
  const env = { SERVER_PUBLIC_URL: 'https://workbench.example.com', TRUST_PROXY: '1' }
  const proxied = await startAnother(env)
  const [page, token] = (await proxied.mustRun('login-link', OWNER)).split('#')
  expect(page).toBe('https://workbench.example.com/login')
  expect((await redeem(proxied, token)).headers.get('set-cookie')).toMatch(
    /^__Host-workbench_session=\S+; Max-Age=2592000; Path=\/; HttpOnly; Secure; SameSite=Lax$/,
  )

  const fail = async (source) => (await redeem(proxied, '', { 'x-forwarded-for': source })).status
  for (let n = 0; n < 10; n++) await fail(`2001:db8::${n}`)
  expect([await fail('2001:db8::ff'), await fail('2001:db8:1::1')]).toEqual([429, 401])
})

test.runIf(hasChromium())('one browser stays signed in to two workbenches', async () => {
  const servers = [workbench, await startAnother()]
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  const call = (init) => page.evaluate(async (i) => (await fetch('/api/session', i)).json(), init)

  const proofs = []
  for (const server of servers) {
    await page.goto(`${server.url}/healthz`)
    const body = JSON.stringify({ token: await newToken(server) })
    proofs.push((await call({ method: 'POST', body })).proof)
  }
  for (const [index, server] of servers.entries()) {
    await page.goto(`${server.url}/healthz`)
    const headers = { 'x-workbench-proof': proofs[index] }
    expect((await call({ headers })).user.email).toBe(OWNER)
    expect(await page.evaluate('document.cookie')).toBe('')
    expect(await call({ method: 'DELETE', headers })).toEqual({ signedOut: true })
  }
  expect(await page.context().cookies()).toEqual([])
})
