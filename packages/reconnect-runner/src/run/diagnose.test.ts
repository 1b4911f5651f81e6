import { hasChromium } from '@workbench/fixtures/chromium'
import { startService } from '@workbench/fixtures/http'
import { describe, expect, it, onTestFinished } from 'vitest'
import { shareBrowser } from '../../test/browser.ts'
import { RUN_MS, STEP_MS } from '../../test/limits.ts'
import { runRecipe } from './run.ts'

const form = (action, id, type = 'text') =>
  `<form method="post" action="${action}"><input id="${id}" name="${id}" type="${type}"></form>`
const PASSWORD_FORM = form('/password', 'p', 'password')
const CODE_FORM = form('/code', 'c')
const appForm = (then) => `<input id="p" type="password" onkeypress="send()"><script>
  const send = () => fetch('/password', { method: 'POST' }).then(async (reply) => { ${then} })
</script>`
const WELCOME = { headers: { 'set-cookie': 'sid=1' }, body: 'Welcome' }

const enter = (fill, value) => [{ fill, value, timeoutMs: STEP_MS }, { press: 'Enter' }]
const PASSWORD = enter('#p', '{{cred:password}}')
const BOTH = [...PASSWORD, ...enter('#c', '{{totp:otp}}')]

describe.runIf(hasChromium())('why a login failed', () => {
  const newContext = shareBrowser()

  /** `pages` are HTML, `{status, headers, body}` or a function of the request, by path. */
  async function run(steps, pages, { auth, totp = () => '123456', timeoutMs = RUN_MS } = {}) {
    const me = ({ headers }) => ({ status: headers.cookie ? 200 : 401 })
    const site = await startService((request, response) => {
      const entry = { '/': PASSWORD_FORM, '/me': me, ...pages }[request.url] ?? { status: 404 }
      const page = typeof entry === 'function' ? entry(request) : entry
      const { status = 200, headers, body = '.' } = typeof page === 'string' ? { body: page } : page
      return response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body)
    })
    onTestFinished(site.close)
    const credentials = [
      { key: 'password', label: 'Password', secret: true },
      { key: 'otp', label: 'Seed' },
    ]
    return runRecipe({
      context: await newContext(),
      credentials: { cred: () => 'hunter2', totp },
      auth: {
        type: 'cookie',
        loginUrl: `${site.url}/`,
        targetDomain: '127.0.0.1',
        session: { probe: { path: '/me', alive: [200] }, dead: { status: [401] } },
        reconnect: { credentials, steps, timeoutMs },
        ...auth,
      },
    })
  }
  const runAll = async (cases) =>
    Object.fromEntries(
      await Promise.all(Object.entries(cases).map(async ([name, it]) => [name, await run(...it)])),
    )

  it('is named without waiting for a time limit', async () => {
    const results = await runAll({
      password: [BOTH, { '/password': `Private words ${PASSWORD_FORM}` }],
      code: [BOTH, { '/password': CODE_FORM, '/code': CODE_FORM }],
      bounced: [BOTH, { '/password': CODE_FORM, '/code': PASSWORD_FORM }],
      app: [PASSWORD, { '/': appForm(''), '/password': { status: 403 } }],
      down: [PASSWORD, { '/': { status: 503 } }],
      crashed: [BOTH, { '/password': { status: 500, body: '' } }],
    })
    expect(results).toMatchObject({
      password: { reason: 'CREDENTIALS_REFUSED', message: expect.stringContaining('“Password”') },
      code: { reason: 'CODE_REFUSED', message: expect.stringContaining('“Seed”') },
      bounced: { reason: 'CODE_REFUSED' },
      app: { reason: 'CREDENTIALS_REFUSED', typedNothing: false },
      down: { reason: 'SITE_UNAVAILABLE', typedSecrets: [], typedNothing: true },
      crashed: { reason: 'SITE_UNAVAILABLE', typedSecrets: ['password'], typedNothing: false },
    })
    expect(JSON.stringify(results)).not.toMatch(/hunter2|123456|Private/)
  })

  it('is not guessed of a login that is only slow, or that needs fewer steps', async () => {
    const later = (script) => `setTimeout(() => { ${script} }, 2200)`
    const check = { status: 503, body: `<script>${later("location = '/in'")}</script>` }
    const slowCode = () => new Promise((resolve) => setTimeout(resolve, 2200, '123456'))
    const briefCode = [{ ...BOTH[2], timeoutMs: 2000 }, BOTH[3]]
    const results = await runAll({
      robotCheck: [PASSWORD, { '/': check, '/in': PASSWORD_FORM, '/password': WELCOME }],
      slowApp: [
        PASSWORD,
        { '/': appForm(later("location = '/in'")), '/password': '', '/in': WELCOME },
      ],
      noCodeAsked: [[...PASSWORD, ...briefCode], { '/password': WELCOME }],
      waitsForCode: [briefCode, { '/': CODE_FORM, '/code': WELCOME }, { totp: slowCode }],
    })
    expect(Object.entries(results).filter(([, { ok }]) => !ok)).toEqual([])
  })

  it('needs the token of a site that sets no cookie, and holds its probe to `dead.content`', async () => {
    const store = (storage, value) =>
      appForm(`${storage}.auth = JSON.stringify(${JSON.stringify(value)})`)
    const seen = []
    const me = ({ headers }) => {
      seen.push(headers.authorization ?? headers['x-key'])
      return seen.length === 1 ? 'Please log in' : 'Hello'
    }
    const session = { probe: { path: '/me', alive: [200] }, dead: { content: 'Please log in' } }
    const logIn = (page, storageToken) =>
      run(PASSWORD, { '/': page, '/me': me }, { auth: { session, storageToken } })

    const nested = store('localStorage', { user: JSON.stringify({ token: 'abc' }) })
    const result = await logIn(nested, { key: 'auth', path: ['user', 'token'] })
    expect(result).toMatchObject({ ok: true, cookies: [], token: 'abc' })
    const bare = { storage: 'session', key: 'auth', path: [], header: 'X-Key' }
    expect(await logIn(store('sessionStorage', 'xyz'), bare)).toMatchObject({ token: 'xyz' })
    expect(seen).toEqual(['Bearer abc', 'Bearer abc', 'xyz'])
  })
})
