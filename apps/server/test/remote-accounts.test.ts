import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { connectAgent } from '@workbench/fixtures/agent'
import { asJson, startMcpServer } from '@workbench/fixtures/mcp-server'
import { authorize } from '@workbench/fixtures/oidc'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { connect, keyAuth, plugin, SECRET } from './proxy-world.ts'
import { passOn, startWorld, whoami } from './remote-world.ts'

const [ADA, BO] = ['ada@example.com', 'bo@example.com']
let world, owner, workbench, agent, key
beforeAll(async () => {
  world = await startWorld()
  ;({ owner, workbench } = world)
  ;[agent, key] = await Promise.all([owner.agent(), owner.key()])
})
afterAll(() => world.close())

const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 50 })
const get = async (path, person = owner) => (await person.request('GET', `/api/${path}`)).body
const accountsOf = async (name) =>
  (await get('connections')).connections
    .filter((it) => it.integration === name)
    .map((it) => [it.account, it.status, it.isDefault])
const subject = async (name, account) =>
  (await agent.run(`${name}__whoami`, {}, { account })).result?.sub
const waitFor = ({ connectionId }, timeoutSec = 20) =>
  agent.call('wait_for_connection', { connectionId, timeoutSec })

/** A shared server, where the owner is ADA by default and BO as `work`. */
async function withTwoAccounts(name, { sessions } = {}) {
  const { oidc } = await world.protectedServer()
  const server = await world.keep(startMcpServer({ oidc, sessions }))
  await owner.add(name, server.url, { shared: true })
  await owner.signIn(name)
  await owner.signIn(name, { account: 'work', login: BO })
  return { ...server, oidc }
}

describe('two accounts on one server', () => {
  let server
  beforeAll(async () => {
    server = await withTwoAccounts('notes', { sessions: true })
  })

  const tool = 'notes__whoami'
  const doors = {
    execute_tools: (account) => agent.run(tool, {}, { account }),
    rest: async (account) =>
      (await workbench.request('POST', '/rest/notes', { key, body: { tool, account } })).body,
    Try: async (account) =>
      (await owner.request('POST', '/api/integrations/notes/try', { tool, account })).body.outcome,
    relay: (account = '') =>
      owner.agent(`/mcp/notes?account=${account}`, 'v1').then(
        async (relay) => ({ result: await relay.call('whoami') }),
        ({ data }) => data,
      ),
  }

  test.each(Object.keys(doors))('%s uses the one named, and never another', async (door) => {
    expect((await doors[door]()).result.sub).toBe(ADA)
    expect((await doors[door]('work')).result.sub).toBe(BO)
    const calls = () => server.requests.filter(({ body }) => body.includes('tools/call')).length
    const before = calls()
    expect(await doors[door]('wrok')).toMatchObject({
      error: 'NOT_CONNECTED',
      accounts: ['default', 'work'],
    })
    expect(calls()).toBe(before)

    const recorded = async () =>
      (await get('activity')).entries
        .filter((it) => it.tool === tool && it.outcome === 'ok')
        .slice(0, 2)
        .map((it) => it.account)
    await eventually(recorded).toEqual(['work', 'default'])
    // The relay refuses the client's first request, so no tool was called.
    if (door === 'relay') return
    const refused = async () => (await get('activity')).entries.find((it) => it.tool === tool)
    await eventually(refused).toMatchObject({ outcome: 'NOT_CONNECTED', integration: 'notes' })
  })

  test.each(['execute_tools', 'rest', 'relay'])('%s gives a link to add one', async (door) => {
    const { connectionId } = await doors[door]('home')
    expect(await get(`connect/${connectionId}`)).toMatchObject({
      integration: 'notes',
      account: 'home',
    })
  })

  test("a relay's session works only for the account that opened it", async () => {
    const relay = await owner.agent('/mcp/notes?account=work', 'v1')
    const headers = {
      'mcp-session-id': relay.client.transport.sessionId,
      accept: 'application/json, text/event-stream',
    }
    const body = { jsonrpc: '2.0', id: 1, method: 'ping' }
    const status = async (query) =>
      (await workbench.request('POST', `/mcp/notes${query}`, { key, headers, body })).status
    expect([await status('?account=work'), await status('')]).toEqual([200, 404])
  })

  test('an agent that may not use the server does not learn its labels', async () => {
    const limited = await owner.key({ policy: { integrations: ['github'] } })
    const body = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'whoami' } }
    const { text } = await workbench.request('POST', '/mcp/notes?account=x', { key: limited, body })
    expect([text.includes('NOT_ALLOWED'), text.includes('"work"')]).toEqual([true, false])
  })

  test("a colleague has none of them, and the server's health says so", async () => {
    const other = await world.newPerson()
    const outcome = await (await other.agent()).run(tool, {}, { account: 'work' })
    expect(outcome).toMatchObject({ error: 'NOT_CONNECTED', accounts: [] })
    const { body } = await other.request('POST', '/api/integrations/notes/check')
    expect(body.health).toMatchObject({
      state: 'needs_sign_in',
      problem: { code: 'NOT_SIGNED_IN' },
    })
    expect(await get('integrations/notes', other)).toMatchObject({ shared: true, canManage: false })
    expect(await get('integrations/notes')).toMatchObject({
      health: { state: 'connected' },
      canManage: true,
    })
  })
})

test('each account has its own list of tools', async () => {
  const { oidc } = await world.protectedServer()
  const server = await world.keep(startMcpServer({ oidc }))
  const audit = {
    name: 'audit',
    inputSchema: { type: 'object' },
    run: async () => asJson({ ok: 1 }),
  }
  const forBo = await world.keep(startMcpServer({ tools: [audit] }))
  server.controls.intercept = async ({ method, headers, body }) => {
    const holder = await oidc.introspect(headers.authorization?.slice('Bearer '.length) ?? '')
    return holder?.sub === BO ? passOn(forBo.url, { method, headers, body }) : undefined
  }
  await owner.add('roles', server.url)
  await owner.signIn('roles')
  await owner.signIn('roles', { account: 'work', login: BO })

  expect(await agent.run('roles__audit', {}, { account: 'work' })).toEqual({ result: { ok: 1 } })
  expect((await agent.run('roles__audit')).error).toBe('TOOL_NOT_FOUND')
  expect((await agent.run('roles__whoami', {}, { account: 'work' })).error).toBe('TOOL_NOT_FOUND')
})

test('a link is completed by its own account alone', async () => {
  const { url } = await world.protectedServer()
  await owner.add('mail', url)
  const link = await agent.call('connect', { integration: 'mail', account: 'work' })
  await owner.signIn('mail')
  const refused = (await owner.request('POST', '/api/servers/mail/sign-in?account=home', {})).body
  const back = await authorize(refused.url)
  back.searchParams.delete('code')
  back.searchParams.set('error', 'access_denied')
  expect(await owner.comeBack(back)).toBe('/integrations/mail')
  expect((await get('integrations/mail')).health.problem.code).toBe('CONSENT_REFUSED')
  expect(await waitFor(link, 0)).toEqual({ status: 'TIMEOUT' })

  const page = await owner.signIn('mail', { account: 'work', login: BO })
  expect(page).toBe('/integrations/mail?connected=work')
  expect(await waitFor(link)).toEqual({ status: 'CONNECTED', account: 'work' })

  const another = await agent.call('connect', { integration: 'mail' })
  await owner.request('PUT', `/api/connect/${another.connectionId}/account`, { account: 'home' })
  await owner.signIn('mail', { account: 'home' })
  expect(await waitFor(another)).toEqual({ status: 'CONNECTED', account: 'home' })
})

test.each(['execute_tools', 'relay'])('an approval at %s is for one account', async (door) => {
  const name = `asks-${door}`
  await withTwoAccounts(name)
  const asking = await owner.key({
    policy: { effects: { read: 'ask', write: 'ask', destructive: 'ask' } },
  })
  const path = door === 'relay' ? `/mcp/${name}` : '/mcp'
  const client = await world.keep(connectAgent(workbench.url + path, asking))
  const run = () =>
    door === 'relay'
      ? client.call('whoami').then(
          (result) => ({ result }),
          ({ data }) => data,
        )
      : client.run(`${name}__whoami`)
  const setDefault = (label) =>
    owner.request('PUT', `/api/connections/${name}/default?account=${label}`)

  const { approvalId } = await run()
  await owner.request('POST', `/api/approvals/${approvalId}`, { approve: true })
  await setDefault('work')
  expect((await run()).error).toBe('APPROVAL_REQUIRED')
  await setDefault('default')
  expect((await run()).result.sub).toBe(ADA)
})

test('one account is refreshed, expires or is disconnected while the other goes on', async () => {
  const { oidc, controls } = await withTwoAccounts('files')
  await oidc.endAccessTokens()
  expect([await subject('files', 'work'), await subject('files')]).toEqual([BO, ADA])

  controls.refuseTokens = true
  expect(await agent.run('files__whoami', {}, { account: 'work' })).toMatchObject({
    reason: 'EXPIRED',
  })
  controls.refuseTokens = false
  expect(await accountsOf('files')).toEqual([
    ['default', 'connected', true],
    ['work', 'needs_reconnect', false],
  ])
  const checked = await owner.request('POST', '/api/servers/files/check?account=work')
  expect([checked.body.status.state, await subject('files')]).toEqual(['expired', ADA])

  const before = oidc.counts.revoked
  await owner.request('DELETE', '/api/connections/files?account=default')
  expect(oidc.counts.revoked).toBe(before + 1)
  expect(await get('integrations/files')).toMatchObject({
    health: { state: 'needs_reconnect', problem: { code: 'EXPIRED' } },
  })
  const signOut = (label) => owner.request('DELETE', `/api/servers/files/sign-in?account=${label}`)
  expect([(await signOut('wrok')).status, (await signOut('work')).status]).toEqual([404, 200])
  expect(await accountsOf('files')).toEqual([])
})

test("a scope that one account was refused for is not asked of another's sign-in", async () => {
  const { controls } = await withTwoAccounts('drive')
  controls.requiredScope = 'write'
  await agent.run('drive__whoami', {}, { account: 'work' })
  async function scopeAsked(label) {
    const { body } = await owner.request(
      'POST',
      `/api/auth/plugin/drive/start?account=${label}`,
      {},
    )
    return new URL(body.url).searchParams.get('scope')
  }
  await eventually(() => scopeAsked('work')).toContain('write')
  expect(await scopeAsked('home')).not.toContain('write')
})

test('a server that needs no sign-in has no account, and a named one is refused', async () => {
  await owner.add('open', (await world.openServer()).url)
  expect(await agent.run('open__echo')).toEqual({ result: {} })
  await eventually(() => get('integrations/open')).toMatchObject({
    connected: true,
    health: { state: 'connected' },
    accounts: [],
    shared: false,
    canManage: true,
  })
  for (const account of ['default', 'work']) {
    expect((await agent.run('open__echo', {}, { account })).error).toBe('NOT_CONNECTED')
    const atRelay = owner.agent(`/mcp/open?account=${account}`, 'v1')
    await expect(atRelay).rejects.toThrow(`no account "${account}"`)
  }
  expect((await owner.request('DELETE', '/api/servers/open/sign-in')).status).toBe(200)
})

test("removing a server from the command line revokes everyone's tokens", async () => {
  const { oidc } = await withTwoAccounts('wiki')
  const other = await world.newPerson()
  await other.signIn('wiki')
  expect(await whoami(await other.agent('/mcp/wiki'))).toBe(ADA)
  const live = () =>
    Promise.all(oidc.issued.access.map(async (it) => !!(await oidc.introspect(it))))
  expect(await live()).toEqual([true, true, true])

  await workbench.mustRun('server', 'remove', 'wiki')
  expect(await live()).toEqual([false, false, false])
  expect((await get('connections', other)).connections).toEqual([])
})

test("a plugin's health follows from its accounts", async () => {
  const { integrations } = await get('integrations')
  const [github, jots] = ['github', 'jots'].map((name) =>
    integrations.find((it) => it.name === name),
  )
  expect(github).toMatchObject({
    health: { state: 'needs_sign_in' },
    shared: true,
    canManage: false,
  })
  expect(jots).toMatchObject({ health: { state: 'connected' }, connected: true })
})

test("a removed plugin's key can be disconnected after a server has taken its name", async () => {
  const own = await startWorld({ plugins: plugin('code', { auth: keyAuth() }) })
  onTestFinished(own.close)
  const { owner, workbench } = own
  await connect(workbench, await owner.key(), 'code', { key: SECRET })
  await workbench.stop()
  rmSync(join(workbench.home, 'plugins/code'), { recursive: true })
  await workbench.start()
  await owner.add('code', (await own.protectedServer()).url)

  async function kindsAfterDelete(path) {
    await owner.request('DELETE', path)
    return (await get('connections', owner)).connections.map(({ kind }) => kind)
  }
  expect(await kindsAfterDelete('/api/servers/code/sign-in')).toEqual(['apikey'])
  await owner.signIn('code')
  expect(await kindsAfterDelete('/api/connections/code')).toEqual(['apikey'])
  expect(await kindsAfterDelete('/api/connections/code')).toEqual([])
})
