import { randomBytes } from 'node:crypto'
import { connectAgent } from '@workbench/fixtures/agent'
import { hasChromium } from '@workbench/fixtures/chromium'
import { startLoginSite } from '@workbench/fixtures/login-site'
import { hasPostgres, startPostgres } from '@workbench/fixtures/postgres'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { startCookieWorld, startOpenSite } from './cookie-world.ts'

const ARRIVES = { timeout: 30_000 }

// Later tests meet the cooldowns that earlier ones began.
describe.runIf(hasChromium())('auto-reconnect', { shuffle: false }, () => {
  let world
  let replica
  let postgres
  let sites

  beforeAll(async () => {
    sites = {
      good: await startLoginSite({ form: 'totp' }),
      wrong: await startLoginSite({ form: 'password', host: '127.0.0.4' }),
      sibling: await startLoginSite({ form: 'password', host: '127.0.0.5' }),
      stuck: await startLoginSite({ form: 'mfa-stuck', host: '127.0.0.6' }),
      hand: await startOpenSite('127.0.0.7'),
      late: await startOpenSite('127.0.0.8'),
      fickle: await startOpenSite('127.0.0.9'),
      down: await startOpenSite('127.0.0.10'),
    }
    // Only the last step is short, so that a slow machine cannot fail an earlier one.
    for (const { auth } of [sites.wrong, sites.stuck]) {
      auth.reconnect.steps.splice(-1, 1, { waitUrl: '/home', timeoutMs: 1500 })
    }
    await sites.down.close()
    sites.down.close = () => {}
    // Without PostgreSQL, the two processes share one SQLite file.
    postgres = hasPostgres() ? await startPostgres() : undefined
    const env = postgres && {
      DATABASE_URL: await postgres.createDatabase(),
      ENCRYPTION_KEY: randomBytes(32).toString('hex'),
    }
    world = await startCookieWorld(sites, env)
    replica = await startWorkbench({ home: world.workbench.home, env })
  })
  afterAll(async () => {
    await replica?.close()
    await world?.close()
    await postgres?.close()
  })

  const bind = (name, values) => {
    const { username, password } = sites[name]
    return world.bind(name, { username, password, ...values })
  }

  test('twenty calls on a dead session, in two processes, cause one login', async () => {
    const { good } = sites
    await world.importStale('good')
    await bind('good', { otp: good.seed })
    const link = await world.agent.call('connect', { integration: 'good' })
    const agents = [world.agent, await connectAgent(`${replica.url}/mcp`, world.key, 'v1')]

    const texts = Array.from({ length: 20 }, (_, index) => `call ${index}`)
    const replies = await Promise.all(
      texts.map((text, index) => agents[index % 2].run('good_echo', { text })),
    )
    await agents[1].close()
    await replica.stop()
    expect(replies).toEqual(texts.map((body) => ({ result: { username: good.username, body } })))
    expect([good.attempts, good.logins]).toEqual([1, 1])
    expect(await world.status('good')).toMatchObject({
      session: 'connected',
      latestRun: { outcome: 'succeeded' },
    })
    const { entries } = await world.asPerson(
      'GET',
      '/api/activity?kind=change&agent=auto-reconnect',
    )
    expect(entries).toMatchObject([
      { action: 'connection.renewed', integration: 'good', subject: 'with its recipe' },
    ])
    const waited = await world.agent.call('wait_for_connection', {
      connectionId: link.connectionId,
      timeoutSec: 0,
    })
    expect(waited).toEqual({ status: 'TIMEOUT' })
  })

  test('a session that ends within the window, or is refused at once, fails its run', async () => {
    await world.importStale('hand', 'brief')
    expect((await world.me('hand', 'brief')).result).toEqual({ cookie: 'session=[redacted]' })
    sites.hand.endSessions()
    expect(await world.me('hand', 'brief')).toMatchObject({
      error: 'NOT_CONNECTED',
      reason: 'SESSION_ENDED',
    })
    await world.asPerson('DELETE', '/api/connections/hand?account=brief')

    sites.fickle.rejectsNewSessions = true
    await world.importStale('fickle', '', world.asPerson)
    expect(await world.me('fickle')).toMatchObject({
      error: 'NOT_CONNECTED',
      reason: 'RETRY_REJECTED',
    })
  })

  test('new labels buy no attempt, even where the recipe needs no bindings', async () => {
    for (const name of ['hand', 'fickle']) {
      await world.importStale(name, 'another')
      expect(await world.me(name, 'another')).toMatchObject({ reason: 'COOLDOWN' })
      expect(sites[name].logins()).toBe(1)
    }
    await world.asPerson('DELETE', '/api/connections/hand?account=another')
  })

  test('a recipe stands down while the person connects by hand, and a capture completes a link', async () => {
    const { hand } = sites
    await world.importStale('hand', '', world.asPerson)
    const login = await world.asPerson('POST', '/api/auth/cookie/hand/start')
    expect(await world.asPerson('POST', '/api/auth/cookie/hand/start')).toEqual(login)
    const logins = hand.logins()
    await world.me('hand')
    await world.asAgent('POST', '/api/auth/cookie/hand/cancel')
    await world.agent.run('browser_close')
    const refused = await world.me('hand')
    expect(refused).toMatchObject({ error: 'NOT_CONNECTED', reason: 'CONNECTING_BY_HAND' })
    expect(await world.status('hand')).toMatchObject({ connecting: true, latestRun: null })

    expect(await world.asPerson('POST', '/api/auth/cookie/hand/capture')).toEqual({
      connected: true,
      account: 'default',
      cookieCount: 1,
      checked: true,
    })
    const waited = await world.agent.call('wait_for_connection', {
      connectionId: refused.connectionId,
    })
    expect(waited).toMatchObject({ status: 'CONNECTED' })
    expect(hand.logins()).toBe(logins)

    hand.endSessions()
    expect((await world.me('hand')).result).toEqual({ cookie: 'session=[redacted]' })
    expect(hand.logins()).toBe(logins + 1)
  })

  test('capturing before any cookie is a 400 that leaves the login open', async () => {
    await world.asPerson('POST', '/api/auth/cookie/sibling/start')
    const reply = await world.portal.request('POST', '/api/auth/cookie/sibling/capture')
    expect(reply).toMatchObject({ status: 400, body: { error: 'NO_COOKIES' } })
    expect((await world.status('sibling')).connecting).toBe(true)
    await world.asPerson('POST', '/api/auth/cookie/sibling/cancel')
    expect((await world.status('sibling')).connecting).toBe(false)
  })

  test('a login page that cannot be reached is named, and leaves no login open', async () => {
    const reply = await world.portal.request('POST', '/api/auth/cookie/down/start')
    expect(reply).toMatchObject({ status: 502, text: expect.stringContaining('127.0.0.10') })
    await expect.poll(async () => (await world.status('down')).connecting).toBe(false)
  })

  test('a late login neither overwrites a newer one nor revives a disconnected account', async () => {
    const { late } = sites
    const SESSION = '/api/integrations/late/session'
    async function duringLogin(act) {
      await world.importStale('late', '', world.asPerson)
      const [release, logins] = [late.hold(), late.logins()]
      const call = world.me('late')
      await expect.poll(late.logins, ARRIVES).toBe(logins + 1)
      await act()
      release()
      await call
      expect((await world.status('late')).latestRun.outcome).toBe('succeeded')
    }

    let newer
    await duringLogin(() => {
      newer = late.openSession()
      return world.asPerson('POST', `${SESSION}/import`, newer)
    })
    expect((await world.asPerson('GET', `${SESSION}/export`)).cookies).toMatchObject([
      { value: newer.split('=')[1] },
    ])
    await duringLogin(() => world.asPerson('DELETE', '/api/connections/late'))
    expect((await world.status('late')).session).toBe('none')
  })

  describe('after a failed login', () => {
    const FAILURES = [
      ['wrong', { step: 5, reason: 'CREDENTIALS_REFUSED' }],
      ['stuck', { step: 5, reason: 'STEP_TIMEOUT' }],
    ]

    beforeAll(async () => {
      for (const name of ['wrong', 'stuck', 'sibling']) await world.importStale(name)
      await bind('wrong', { password: 'not-the-password' })
      await bind('stuck')
      const bindings = { username: 'wrong-username', password: 'wrong-password' }
      await world.asPerson('PUT', '/api/integrations/sibling/reconnect/bindings', { bindings })
      await Promise.all(FAILURES.map(([name]) => world.me(name)))
    })

    test.each(FAILURES)('%s needs reconnecting, with %o', async (name, failure) => {
      const { accounts } = await world.asPerson('GET', `/api/integrations/${name}`)
      expect(accounts).toMatchObject([{ status: 'needs_reconnect' }])
      expect((await world.status(name)).latestRun).toMatchObject({ outcome: 'failed', ...failure })
      expect(await world.me(name)).toMatchObject({
        error: 'NOT_CONNECTED',
        ...failure,
        message: expect.stringContaining(`at step ${failure.step} (${failure.reason})`),
      })
    })

    test('the site sees one attempt whatever the agent does, and across a crash', async () => {
      async function pester() {
        for (const [name] of FAILURES) {
          const deleted = await world.asAgent('DELETE', `/api/connections/${name}`)
          expect(deleted).toMatchObject({ status: 409, body: { error: 'RECONNECT_COOLDOWN' } })
          await world.asAgent('POST', `/api/auth/cookie/${name}/cancel`)
          for (const account of ['default', 'Default', 'fresh']) {
            await world.importStale(name, account)
            expect((await world.me(name, account)).error).toBe('NOT_CONNECTED')
          }
          expect(sites[name].attempts).toBe(1)
        }
      }
      await pester()
      await world.workbench.stop('SIGKILL')
      await world.workbench.start()
      await pester()
    })

    test('another recipe with the same secret is held, until the person corrects that secret', async () => {
      expect(await world.me('sibling')).toMatchObject({ reason: 'SECRET_HELD' })
      expect((await world.status('sibling')).heldBy).toEqual({
        entry: 'wrong-password',
        integration: 'wrong',
      })
      expect(sites.sibling.attempts).toBe(0)

      const { username, password } = sites.sibling
      await world.asPerson('PUT', '/api/vault/wrong-password', { value: password })
      expect((await world.status('wrong')).cooldownUntil).toBeNull()
      expect(await world.me('sibling')).toEqual({ result: { username } })
    })

    test('the person may disconnect, which leaves the window in force', async () => {
      await world.asPerson('DELETE', '/api/connections/stuck')
      expect((await world.status('stuck', 'default')).cooldownUntil).toBeGreaterThan(Date.now())
    })
  })

  test('no password or seed was logged', () => {
    const output = world.workbench.output() + replica.output()
    expect(output).toContain('A recipe failed to log in')
    const secrets = Object.values(sites).flatMap(({ password }) => password?.split(' ')[0] ?? [])
    for (const secret of [...secrets, sites.good.seed, 'not-the-password'])
      expect(output).not.toContain(secret)
  })
})
