import { hasChromium } from '@workbench/fixtures/chromium'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { BY_FORM, SESSIONS, startDesk } from './cookie-desk.ts'
import { startCookieWorld } from './cookie-world.ts'

const NOT_CONNECTED = { error: 'NOT_CONNECTED', url: expect.stringContaining('/connect/') }

describe.runIf(hasChromium())('logging in by bindings', () => {
  let world
  let sites
  beforeAll(async () => {
    sites = {
      desk: await startDesk('127.0.0.2', SESSIONS.probed, BY_FORM),
      named: await startDesk('127.0.0.3', SESSIONS.named, BY_FORM),
      gone: await startDesk('127.0.0.4', SESSIONS.probed, BY_FORM),
    }
    await sites.gone.close()
    sites.gone.close = () => {}
    // A script sends a tool that only reads again by itself, so these say that they write.
    const files = sites.desk.pluginFiles('desk')
    files['desk/tools/index.ts'] = files['desk/tools/index.ts'].replaceAll("'read'", "'write'")
    sites.desk.pluginFiles = () => files
    world = await startCookieWorld(sites)
  })
  afterAll(() => world?.close())

  const at = (name, path, account) => `/api/integrations/${name}/${path}?account=${account}`
  const runTest = (name, account) => world.asPerson('POST', at(name, 'reconnect/test', account))
  const save = (entry, value) => world.asPerson('PUT', `/api/vault/${entry}`, { value })
  async function bind(name, account, user) {
    await save(account, user)
    await world.asPerson('PUT', at(name, 'reconnect/bindings', account), {
      bindings: { user: account },
    })
  }
  async function listed(name, label) {
    const { integrations } = await world.agent.call('list_integrations', {})
    return integrations.find((it) => it.name === name).accounts.find((it) => it.account === label)
  }

  test("an agent's first call logs in, and a disconnect stays one", async () => {
    await bind('desk', 'first', 'ann')
    expect(await listed('desk', 'first')).toMatchObject({
      status: 'connected',
      firstLogin: 'pending',
    })
    expect(await world.me('desk', 'first')).toEqual({ result: { user: 'ann' } })
    expect(await listed('desk', 'first')).not.toHaveProperty('firstLogin')
    expect(await world.status('desk', 'first')).toMatchObject({ unconfirmed: false })

    await bind('desk', 'first', 'ann')
    expect((await world.asAgent('DELETE', '/api/connections/desk?account=first')).status).toBe(200)
    await save('first', 'bob')
    expect(await world.me('desk', 'first')).toMatchObject(NOT_CONNECTED)
    expect(await listed('desk', 'first')).toBeUndefined()
  })

  test("bindings that await a first login go to a person's cookies, and not to an agent's", async () => {
    for (const [account, by, unconfirmed] of [
      ['person', world.asPerson, false],
      ['agent', world.asAgent, true],
    ]) {
      await bind('desk', account, 'ann')
      await by('POST', at('desk', 'session/import', account), sites.desk.openSession('eve'))
      expect(await world.status('desk', account)).toMatchObject({ unconfirmed })
    }
    expect(await runTest('desk', 'agent')).toMatchObject({ ok: false, reason: 'UNCONFIRMED' })

    await bind('desk', 'unbound', 'ann')
    await world.asPerson('DELETE', '/api/vault/unbound')
    expect(await listed('desk', 'unbound')).toBeUndefined()
  })

  test('a test types into a new browser, keeps its session and leaves no wait', async () => {
    const { named } = sites
    const posts = () => named.requests.filter(({ method }) => method === 'POST').length
    const link = await world.agent.call('connect', { integration: 'named', account: 'tested' })
    await bind('named', 'tested', 'ann')
    expect((await world.asAgent('POST', at('named', 'reconnect/test', 'tested'))).status).toBe(403)
    expect([await runTest('named', 'tested'), await runTest('named', 'tested')]).toEqual([
      { ok: true },
      { ok: true },
    ])
    expect(await world.me('named', 'tested')).toEqual({ result: { user: 'ann' } })
    expect(posts()).toBe(2)
    expect(
      await world.agent.call('wait_for_connection', { connectionId: link.connectionId }),
    ).toMatchObject({
      status: 'CONNECTED',
    })

    await save('tested', 'bob')
    const refused = { ok: false, reason: 'OTHER_IDENTITY', cooldownUntil: expect.any(Number) }
    expect(await runTest('named', 'tested')).toMatchObject(refused)
    expect(await world.me('named', 'tested')).toEqual({ result: { user: 'ann' } })

    // Only a value that differs ends the wait.
    await save('tested', 'bob')
    expect(await runTest('named', 'tested')).toMatchObject(refused)
    expect(posts()).toBe(3)
    await save('tested', 'ann')
    expect((await world.status('named', 'tested')).cooldownUntil).toBeNull()
  })

  test.each([
    ['gone', 'NAVIGATION_FAILED'],
    ['desk', 'SITE_UNAVAILABLE'],
  ])('%s, which is down, is tried again soon', async (name, reason) => {
    sites[name].isClosed = true
    await bind(name, 'down', 'ann')
    const failure = await world.me(name, 'down')
    sites[name].isClosed = false
    expect(failure).toMatchObject({ ...NOT_CONNECTED, reason })
    expect(failure.message).toContain(`${name} is not logged in yet`)
    expect(failure.cooldownUntil).toBeLessThan(Date.now() + 5001)
    expect(await listed(name, 'down')).toMatchObject({ status: 'needs_reconnect' })
  })

  test('a write that is not sent again gets the reason and the link, at every door', async () => {
    const { desk } = sites
    const call = (account) => ({ tool: 'desk_echo', args: { text: 'and log out' }, account })
    const doors = {
      mcp: (account) => world.agent.run('desk_echo', call().args, { account }),
      rest: async (account) => (await world.asAgent('POST', '/rest/desk', call(account))).body,
      async curl(account) {
        const session = { integrations: ['desk'], accounts: { desk: account }, write: true }
        const { approvalId } = await world.agent.call('curl_session', session)
        await world.asPerson('POST', `/api/approvals/${approvalId}`, { approve: true })
        const { token: key } = await world.agent.call('curl_session', session)
        const request = { key, body: 'and log out' }
        return (await world.workbench.request('POST', '/c/desk/api/echo', request)).body
      },
      async script(account) {
        const code = `return await tools.desk_echo({ text: 'and log out' }, { account: '${account}' })
          .catch(({ error, code, reason, url, message }) => ({ error: error ?? code, reason, url, message }))`
        return (await world.agent.call('run_code', { code })).result
      },
    }
    for (const [door, write] of Object.entries(doors)) {
      await world.asPerson('POST', at('desk', 'session/import', door), desk.openSession('ann'))
      expect(await write(door), door).toMatchObject({
        ...NOT_CONNECTED,
        reason: 'UNBOUND',
        message: expect.stringContaining('It was not sent again'),
      })
    }
    expect(desk.writes).toHaveLength(4)
  })
})
