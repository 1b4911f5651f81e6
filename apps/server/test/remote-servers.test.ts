import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { connectAgent } from '@workbench/fixtures/agent'
import { freePort, startService } from '@workbench/fixtures/http'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { refuseClients, startWorld } from './remote-world.ts'

const SECRET = 'header-secret-0123456789'
let world, owner, workbench
beforeAll(async () => {
  world = await startWorld()
  ;({ owner, workbench } = world)
})
afterAll(() => world.close())

describe('managing servers', () => {
  test("a header reaches the server, and no reply, log or file of workbench's", async () => {
    const { url, requests } = await world.openServer()
    const flags = [
      '--header',
      `X-Api-Key: ${SECRET}`,
      '--client-id',
      'app',
      '--client-secret',
      SECRET,
    ]
    await workbench.mustRun('server', 'add', 'Keyed', url, ...flags)
    expect(await owner.check('keyed')).toEqual({ state: 'open' })
    expect(await (await owner.agent()).run('keyed__echo')).toEqual({ result: {} })
    expect(requests.at(-1).headers['x-api-key']).toBe(SECRET)

    const paths = ['servers', 'integrations/keyed', 'agent-config?relays=true']
    const replies = await Promise.all(paths.map((path) => owner.request('GET', `/api/${path}`)))
    const files = readdirSync(workbench.dataDir).filter((name) => name.includes('.db'))
    const stored = files.map((name) => readFileSync(join(workbench.dataDir, name), 'latin1')).join()
    const shown = [
      ...replies.map(({ text }) => text),
      stored,
      await workbench.mustRun('server', 'list'),
    ]
    for (const text of shown) expect(text).toContain('keyed')
    for (const text of [...shown, workbench.output()]) expect(text).not.toContain(SECRET)
  })

  test("only an admin, in the portal, manages everyone's servers", async () => {
    const { url } = await world.openServer()
    const member = await world.newPerson()
    await owner.add('team', `${url}?token=${SECRET}`, { shared: true })
    const attempts = [
      ['POST', '/api/servers', { name: 'more', url, shared: true }],
      [
        'POST',
        '/api/servers/import',
        { text: `{"servers":{"x":{"url":"${url}?x"}}}`, shared: true },
      ],
      ['PATCH', '/api/servers/team', { headers: [] }],
      ['DELETE', '/api/servers/team'],
    ]
    expect((await member.servers()).find(({ name }) => name === 'team')).toMatchObject({
      url,
      canManage: false,
    })
    const key = await owner.key()
    expect((await workbench.request('GET', '/api/servers', { key })).status).toBe(403)
    for (const [method, path, body] of attempts) {
      expect((await member.request(method, path, body)).body.error).toBe('NOT_ALLOWED')
      expect((await workbench.request(method, path, { key, body })).status).toBe(403)
      expect((await owner.request(method, path, body)).status).toBeLessThan(300)
    }
  })

  test("one person's name neither blocks nor takes over another's", async () => {
    const [mine, everyones] = [await world.openServer(), await world.openServer()]
    const [ann, bob] = [await world.newPerson({ admin: true }), await world.newPerson()]
    await ann.add('docs', mine.url)
    expect(await (await bob.agent()).run('docs__echo')).toMatchObject({ error: 'TOOL_NOT_FOUND' })
    expect((await bob.request('DELETE', '/api/servers/docs')).status).toBe(404)
    expect((await owner.add('docs', everyones.url, { shared: true })).status).toBe(201)

    await (await ann.agent('/mcp/docs')).call('echo', { text: 'from-ann' })
    await (await bob.agent('/mcp/docs')).call('echo', { text: 'from-bob' })
    const senders = ({ requests }) => requests.flatMap(({ body }) => body.match(/from-\w+/) ?? [])
    expect([senders(mine), senders(everyones)]).toEqual([['from-ann'], ['from-bob']])

    for (const name of ['docs', 'github', 'browser', 'workbench']) {
      expect((await owner.add(name, mine.url)).body.error, name).toBe('NAME_TAKEN')
    }
    expect((await workbench.cli('server', 'add', 'github', mine.url)).stderr).toContain('a plugin')
  })

  test('the status says why a server cannot be used, and recovers', async () => {
    const page = await world.keep(startService((_, response) => response.end('<h1>Welcome</h1>')))
    const server = await world.openServer()
    await owner.add('down', `http://127.0.0.1:${await freePort()}/mcp`)
    await owner.add('site', page.url)
    await owner.add('moved', `${server.origin}/old`)
    await owner.add('flaky', server.url)
    const failure = (code) => ({ state: 'unreachable', problem: { code } })
    expect(await owner.check('down')).toMatchObject(failure('UPSTREAM_UNREACHABLE'))
    expect(await owner.check('site')).toMatchObject(failure('NOT_MCP'))

    server.controls.intercept = ({ url }) =>
      url === '/old' ? Response.redirect(page.url, 307) : undefined
    expect(await owner.check('moved')).toMatchObject(failure('REDIRECT_REFUSED'))
    server.controls.intercept = () => new Response('Down', { status: 503 })
    expect(await owner.check('flaky')).toMatchObject(failure('UPSTREAM_ERROR'))
    server.controls.intercept = undefined
    expect(await owner.check('flaky')).toEqual({ state: 'open' })
  })
})

describe("a tool's effect", () => {
  const tool = (name, annotations) => ({ name, inputSchema: { type: 'object' }, annotations })
  const put = (person, name, effect) =>
    person.request('PUT', '/api/servers/fx/effects', { tool: name, effect })
  let server, member, careful, relayed, exposed
  beforeAll(async () => {
    server = await world.openServer()
    server.controls.tools = [
      tool('bare'),
      tool('titled', { title: 'Titled', readOnlyHint: false }),
      tool('adds', { destructiveHint: false }),
      tool('reads', { readOnlyHint: true, destructiveHint: true }),
    ]
    await owner.add('fx', server.url, { shared: true })
    member = await world.newPerson()
    const key = await member.key({ policy: { effects: { destructive: 'deny' } } })
    const at = (path) => world.keep(connectAgent(workbench.url + path, key))
    ;[careful, relayed, exposed] = await Promise.all(['/mcp', '/mcp/fx', '/mcp?expose=fx'].map(at))
  })

  /** The tools that each door lists, or lets through, for an agent that may not destroy. */
  async function doors() {
    const all = server.controls.tools.map(({ name }) => name)
    async function passing(call) {
      const replies = await Promise.all(all.map((name) => call(name).catch(() => ({}))))
      return all.filter((name, index) => replies[index].tool === name)
    }
    const own = ({ tools }) => tools.flatMap(({ name }) => all.filter((it) => name.endsWith(it)))
    return {
      execute: await passing(async (name) => (await careful.run(`fx__${name}`)).result ?? {}),
      exposed: await passing((name) => exposed.call(`fx__${name}`)),
      relay: await passing((name) => relayed.call(name)),
      search: own(await careful.call('search_tools', { query: '', integration: 'fx' })),
      exposedList: own(await exposed.client.listTools()),
      relayList: own(await relayed.client.listTools()),
    }
  }
  const expectDoors = (names) =>
    expect
      .poll(async () => new Set(Object.values(await doors()).map(String)), { timeout: 20_000 })
      .toEqual(new Set([String(names)]))

  test('is destructive unless its annotations say otherwise', () => expectDoors(['adds', 'reads']))

  test('is corrected by whoever manages the server, at every door', async () => {
    expect((await put(member, 'bare', 'read')).body.error).toBe('NOT_ALLOWED')
    expect((await put(owner, 'baer', 'read')).body.error).toBe('TOOL_NOT_FOUND')
    expect((await put(owner, 'fx__bare', 'write')).status).toBe(200)
    expect((await workbench.cli('server', 'effect', 'fx', 'raeds', 'read')).code).toBe(1)
    expect(await workbench.mustRun('server', 'effect', 'fx', 'reads', 'destructive')).toBe(
      'fx__reads counts as destructive.',
    )
    await expectDoors(['bare', 'adds'])
    expect(await workbench.mustRun('server', 'list')).toContain('fx__reads=destructive')

    const { tools } = await (await owner.agent('/mcp/fx')).client.listTools()
    expect(tools.at(-1).annotations).toEqual({ readOnlyHint: false, destructiveHint: true })
  })

  test('stays corrected under a new key in the URL, until it is reset', async () => {
    await owner.request('PATCH', '/api/servers/fx', { url: `${server.url}?key=${SECRET}` })
    await expectDoors(['bare', 'adds'])
    await put(owner, 'bare', null)
    await expectDoors(['adds'])
  })

  test('loses its correction at another origin, and does not get it back', async () => {
    await owner.add('roving', server.url)
    await owner.request('PUT', '/api/servers/roving/effects', { tool: 'bare', effect: 'read' })
    async function effectsAt(url) {
      await owner.request('PATCH', '/api/servers/roving', { url })
      return (await owner.servers()).find(({ name }) => name === 'roving').effects
    }
    expect(await effectsAt(`${server.url}?team=red`)).toEqual({ roving__bare: 'read' })
    expect(await effectsAt((await world.openServer()).url)).toEqual({})
    expect(await effectsAt(server.url)).toEqual({})
    await owner.request('DELETE', '/api/servers/roving')
  })

  test('is asked for at the relay, if the tool is new, and never guessed', async () => {
    server.controls.tools.push(tool('late'), tool('later', { readOnlyHint: true }))
    server.requests.length = 0
    await expect(relayed.call('late')).rejects.toThrow(/destructive/)
    await expect(relayed.call('unlisted')).rejects.toThrow('lists no such tool')
    expect(await relayed.call('later')).toMatchObject({ tool: 'later' })
    expect(server.requests.filter(({ body }) => body.includes('tools/call'))).toHaveLength(1)
  })
})

test('a variable is refused by the command and by the form alike', async () => {
  const [url, header] = ['http://127.0.0.1:9/mcp', 'Authorization: Bearer $TOKEN']
  const said = expect.stringContaining('holds the variable $TOKEN')
  const ran = await workbench.cli('server', 'add', 'unset', url, '--header', header)
  expect(ran).toMatchObject({ code: 1, stderr: said })
  expect((await owner.add('unset', url, { headers: [header] })).body.message).toEqual(said)
})

test("an agent's configuration sends workbench's key to workbench alone", async () => {
  const world = await startWorld()
  const { owner, workbench } = world
  try {
    const open = await world.openServer()
    const guarded = await world.protectedServer()
    const picky = await world.protectedServer()
    refuseClients(picky)
    const shared = { shared: true }
    await owner.add('open', open.url, shared)
    await owner.add('keyed', open.url, { ...shared, headers: [`X-Key: ${SECRET}`] })
    await owner.add('queried', `${open.url}?key=${SECRET}`, shared)
    for (const name of ['held', 'unused']) await owner.add(name, guarded.url, shared)
    await owner.add('picky', picky.url, shared)
    await owner.start('picky')
    await owner.signIn('held')
    guarded.controls.refuseTokens = true
    expect((await owner.check('held')).state).toBe('expired')

    const headers = { Authorization: 'Bearer YOUR_API_KEY' }
    const relayed = (path) => ({ url: workbench.url + path, headers })
    const printed = async (...flags) =>
      JSON.parse(await workbench.mustRun('agent-config', 'cursor', '--with-key', ...flags))
        .mcpServers
    const always = { workbench: relayed('/mcp'), picky: { url: picky.url } }
    const all = {
      ...always,
      held: relayed('/mcp/held'),
      keyed: relayed('/mcp/keyed'),
      queried: relayed('/mcp/queried'),
      open: { url: open.url },
      unused: { url: guarded.url },
    }
    expect(await printed()).toEqual(always)
    expect(await printed('--relays')).toEqual(all)
    const { email } = await world.newPerson()
    expect((await printed('--relays', '--user', email)).held).toEqual({ url: guarded.url })

    async function served(key) {
      const { body } = await workbench.request('GET', '/api/agent-config?relays=true', { key })
      return JSON.parse(body.clients.find(({ id }) => id === 'cursor').textWithKey).mcpServers
    }
    expect(await served(await owner.key())).toEqual(all)
    const narrow = await owner.key({ policy: { integrations: ['held'] } })
    expect(Object.keys(await served(narrow))).toEqual(['workbench', 'held'])
  } finally {
    await world.close()
  }
}, 60_000)
