import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { startService } from '@workbench/fixtures/http'
import { asJson, startMcpServer } from '@workbench/fixtures/mcp-server'
import { authorize } from '@workbench/fixtures/oidc'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { demandKey, passOn, startWorld } from './remote-world.ts'

const [KEY, NEXT_KEY] = ['k8Jq2mZx7Lw0Tn4Rb9Vc', 'Zp3Xw8Qr5Mn1Bv7Lk2Hd']
const shared = { shared: true }
let world, owner, workbench, member, agent, membersAgent
beforeAll(async () => {
  world = await startWorld({ env: { LOG_LEVEL: 'debug' } })
  ;({ owner, workbench } = world)
  member = await world.newPerson()
  ;[agent, membersAgent] = await Promise.all([owner.agent(), member.agent()])
})
afterAll(() => world.close())

const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 50 })
const listed = async (name, by = agent) =>
  (await by.call('list_integrations')).integrations.find((it) => it.name === name)
const stateOf = async (name) => (await owner.servers()).find((it) => it.name === name).status.state
const waitFor = ({ connectionId }, by = agent) =>
  by.call('wait_for_connection', { connectionId, timeoutSec: 20 })

describe.each([
  ['query', `/projects/mcp?api_key=${KEY}`],
  ['path', `/projects/${KEY}/mcp`],
])("a key in a URL's %s", (name, address) => {
  const said = `Called at ${address}`
  const masked = said.replace(KEY, '[redacted]')
  const tool = (name, run) => ({ name, description: said, inputSchema: { type: 'object' }, run })
  let server
  beforeAll(async () => {
    const fail = async () => ({ content: [{ type: 'text', text: said }], isError: true })
    const tools = [tool('list_projects', async () => asJson({ said })), tool('fail', fail)]
    const inner = await world.keep(startMcpServer({ tools }))
    server = await world.openServer()
    server.controls.intercept = ({ url, method, headers, body }) =>
      url === address ? passOn(inner.url, { method, headers, body }) : undefined
    await workbench.mustRun('server', 'add', name, server.origin + address)
  })

  test('is masked in results, errors and tool lists, and its ordinary words are not', async () => {
    await eventually(async () => (await membersAgent.run(`${name}__list_projects`)).result).toEqual(
      {
        said: masked,
      },
    )
    expect((await membersAgent.run(`${name}__fail`)).message).toContain(masked)
    const relay = await member.agent(`/mcp/${name}`)
    expect(await relay.call('list_projects')).toEqual({ said: masked })
    expect((await relay.client.listTools()).tools[0].description).toBe(masked)
  })

  test('is shown to no member or agent, and stands in no record, log or file', async () => {
    // Its metadata is for another URL, and the error for that quotes both.
    const metadata = { resource: `https://other.example${address}` }
    server.controls.intercept = ({ url }) =>
      url.includes('well-known') ? Response.json(metadata) : new Response(address, { status: 401 })
    const refused = await member.start(name)
    expect(refused.body).toMatchObject({ error: 'BAD_METADATA' })
    expect(refused.text).toContain('[redacted]')

    const paths = ['servers', 'integrations', `integrations/${name}`, 'agent-config?relays=true']
    const get = (path) => member.request('GET', `/api/${path}`)
    await eventually(async () => (await get('activity')).text).toContain(`${name}__fail`)
    const replies = await Promise.all([...paths, 'activity'].map(get))
    const files = readdirSync(workbench.dataDir).filter((file) => file.includes('.db'))
    const shown = [
      ...replies.map(({ text }) => text),
      files.map((file) => readFileSync(join(workbench.dataDir, file), 'latin1')).join(),
      await workbench.mustRun('server', 'list'),
      await workbench.mustRun('agent-config', 'cursor', '--relays'),
    ]
    for (const text of shown) expect(text).toContain(name)
    for (const text of [...shown, refused.text, workbench.output()]) expect(text).not.toContain(KEY)
    expect((await owner.request('GET', '/api/servers')).text).toContain(KEY)
  })
})

describe("a shared server's consent page", () => {
  /** `asks` is when the server wants a sign-in: `always`, or only `on calls`. */
  async function share(name, address, asks) {
    const server = await world.protectedServer()
    const open = await world.openServer()
    const described = {
      resource: server.origin + address,
      authorization_servers: [server.oidc.url],
    }
    const challenge = { 'www-authenticate': `Bearer resource_metadata="${server.origin}/about"` }
    server.controls.intercept = ({ url, method, headers, body }) => {
      if (url === '/about') return Response.json(described)
      if (asks === 'on calls' && !body.includes('tools/call')) {
        return passOn(open.url, { method, headers, body })
      }
      return new Response(null, { status: 401, headers: challenge })
    }
    await owner.add(name, server.origin + address, shared)
    for (const by of [agent, membersAgent]) {
      await eventually(async () => (await by.run(`${name}__echo`)).error).toBe('NOT_CONNECTED')
    }
  }

  test.each([
    ['opens the server', 'opening', `/projects/${KEY}/mcp`, 'on calls'],
    ['is named as one', 'named', `/s/${KEY}/mcp`, 'always'],
    ['is escaped', 'escaped', `/key/${KEY}%2B%3D/mcp`, 'always'],
    ['is in the query', 'in-query', `/mcp?api_key=${KEY}`, 'always'],
  ])('shows no member a key that %s', async (_, name, address, asks) => {
    await share(name, address, asks)
    expect((await owner.start(name)).body.url).toContain(KEY)
    const refused = await member.start(name)
    expect(refused.body).toMatchObject({
      error: 'NOT_ALLOWED',
      message: expect.stringContaining('Ask an admin'),
    })
    expect(refused.text).not.toContain(KEY)
  })

  test('may name an id, which gives no tools without a sign-in', async () => {
    await share('tenant', `/projects/${KEY}/mcp`, 'always')
    expect((await member.start('tenant')).body.url).toContain(KEY)
  })
})

test("a key in a URL's user info is refused, and not repeated", async () => {
  const { code, stderr } = await workbench.cli('server', 'add', 'x', `http://a:${KEY}@127.0.0.1:9/`)
  expect([code, stderr.includes('Put them in a header'), stderr.includes(KEY)]).toEqual([
    1,
    true,
    false,
  ])
})

describe('whether a server is connected', () => {
  test('a URL that is no MCP server never is, whichever door has tried it', async () => {
    const api = await world.keep(startService(() => ({ ok: true })))
    await owner.add('api', api.url)
    const ping = { jsonrpc: '2.0', id: 1, method: 'ping' }
    await workbench.request('POST', '/mcp/api', { key: await owner.key(), body: ping })
    await agent.run('api__echo')
    await eventually(() => stateOf('api')).toBe('unreachable')
    expect((await owner.check('api')).problem.code).toBe('NOT_MCP')
    await workbench.request('POST', '/mcp/api', { key: await owner.key(), body: ping })
    expect(await listed('api')).toMatchObject({ connected: false, accounts: [] })
    expect(await agent.call('connect', { integration: 'api' })).toMatchObject({ error: 'NOT_MCP' })
  })

  test('an open one is without being called, until it stops speaking MCP', async () => {
    const server = await world.openServer()
    await owner.add('open', server.url)
    const works = { connected: true, health: 'connected', accounts: [] }
    await eventually(() => listed('open')).toMatchObject(works)

    expect(await agent.run('open__echo')).toEqual({ result: {} })
    server.controls.intercept = () => Response.json({ ok: true })
    await agent.run('open__echo')
    await eventually(() => stateOf('open')).toBe('unreachable')
    server.controls.intercept = undefined
    await agent.run('open__echo')
    await eventually(() => stateOf('open')).toBe('open')
  })

  test('a 403 for one tool does not count against a key that works', async () => {
    const server = await world.openServer()
    await owner.add('scoped', server.url, { headers: [`X-Key: ${KEY}`] })
    server.controls.intercept = ({ body }) =>
      body.includes('tools/call') ? new Response('Not yours', { status: 403 }) : undefined
    expect(await agent.run('scoped__echo')).toMatchObject({ error: 'UPSTREAM_ERROR' })
    expect(await stateOf('scoped')).toBe('open')
  })
})

describe.each([401, 403])('a header key that is refused with %i', (status) => {
  const name = `stale${status}`
  const replace = (person, key) =>
    person.request('PUT', `/api/servers/${name}/key`, { headers: { Authorization: key } })
  let server, lock
  beforeAll(async () => {
    server = await world.openServer()
    lock = demandKey(server, `Bearer ${KEY}`, status)
    const headers = [`Authorization: Bearer ${KEY}`, 'X-Team: blue']
    await owner.add(name, server.url, { ...shared, headers })
  })

  test('shows so at each door, and no longer once the server takes it again', async () => {
    await eventually(() => listed(name)).toMatchObject({ connected: true })
    lock.key = 'another'
    const url = expect.stringContaining('/connect/')
    const refusal = { error: 'NOT_CONNECTED', reason: 'KEY_REFUSED', url }
    expect(await agent.run(`${name}__echo`)).toMatchObject(refusal)
    const atRelay = await owner.agent(`/mcp/${name}`, 'v1').catch(({ data }) => data)
    expect(atRelay).toMatchObject({ error: 'KEY_REFUSED', url })
    expect(await listed(name)).toMatchObject({
      connected: false,
      health: 'needs_reconnect',
      problem: { code: 'KEY_REFUSED' },
      accounts: [],
    })
    expect((await owner.check(name)).state).toBe('key_refused')

    lock.key = `Bearer ${KEY}`
    expect(await agent.run(`${name}__echo`)).toEqual({ result: {} })
    await eventually(() => stateOf(name)).toBe('open')
  })

  test("is replaced at a link by an admin, which completes a member's link too", async () => {
    lock.key = `Bearer ${NEXT_KEY}`
    const link = await agent.call('connect', { integration: name })
    const membersLink = await membersAgent.run(`${name}__echo`)
    const askAdmin = { status: 'FAILED', message: expect.stringContaining('ask an admin') }
    expect(await waitFor(membersLink, membersAgent)).toMatchObject(askAdmin)
    expect((await member.request('GET', '/api/servers')).body.admins).toEqual(['owner@localhost'])
    expect((await replace(member, NEXT_KEY)).body.error).toBe('NOT_ALLOWED')

    expect((await replace(owner, 'mistyped-key')).body.error).toBe('KEY_REFUSED')
    expect(await waitFor(link)).toMatchObject({ status: 'FAILED', error: 'KEY_REFUSED' })
    await agent.run(`${name}__echo`)
    expect(server.requests.at(-1).headers.authorization).toBe(`Bearer ${KEY}`)

    expect((await replace(owner, NEXT_KEY)).status).toBe(200)
    // They name no account, since a call with one would fail.
    expect(await waitFor(link)).toEqual({ status: 'CONNECTED' })
    expect(await waitFor(membersLink, membersAgent)).toEqual({ status: 'CONNECTED' })
    expect(await membersAgent.run(`${name}__echo`)).toEqual({ result: {} })
    expect(server.requests.at(-1).headers['x-team']).toBe('blue')
  })
})

test('a key in a URL is replaced at its own origin alone, and the headers stay', async () => {
  const [server, other] = [await world.openServer(), await world.openServer()]
  server.controls.intercept = ({ url }) =>
    url.includes(NEXT_KEY) ? undefined : new Response(null, { status: 401 })
  await owner.add('queried', `${server.url}?key=${KEY}`, { headers: ['X-Team: blue'] })
  const link = await agent.run('queried__echo')
  const replace = ({ url }) =>
    owner.request('PUT', '/api/servers/queried/key', { url: `${url}?key=${NEXT_KEY}` })
  expect([(await replace(other)).status, other.requests]).toEqual([400, []])
  await replace(server)
  expect(await waitFor(link)).toMatchObject({ status: 'CONNECTED' })
  expect(server.requests.at(-1).headers['x-team']).toBe('blue')
})

test("a link fails when its callback is in another's session, or its server is removed", async () => {
  await owner.add('guarded', (await world.protectedServer()).url, shared)
  const link = await agent.call('connect', { integration: 'guarded' })
  await member.comeBack(await authorize((await owner.start('guarded')).body.url))
  expect(await waitFor(link)).toMatchObject({ status: 'FAILED', error: 'OTHER_USER' })
  await owner.request('DELETE', '/api/servers/guarded')
  expect(await waitFor(link)).toMatchObject({ status: 'FAILED', error: 'INTEGRATION_NOT_FOUND' })
})
