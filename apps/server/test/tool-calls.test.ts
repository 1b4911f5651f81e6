import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { CLIENTS, connectAgent } from '@workbench/fixtures/agent'
import { startService } from '@workbench/fixtures/http'
import { OWNER, startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { DESK_KEY, deskPlugin, openPlugin, startDesk } from './desk.ts'

let desk, elsewhere, workbench, key, agent

const connect = (name, values, query = '') =>
  workbench.request('POST', `/api/auth/apikey/${name}${query}`, { key, body: { values } })

beforeAll(async () => {
  desk = await startDesk()
  elsewhere = await startService(() => ({ reached: true }))
  workbench = await startWorkbench({
    env: { EGRESS_ALLOW_HOSTS: `localhost:${elsewhere.port}`, LOG_LEVEL: 'debug' },
    plugins: {
      ...deskPlugin(desk.url),
      ...deskPlugin(desk.url, { name: 'wide', allowedHosts: ['127.0.0.1', 'localhost'] }),
      ...openPlugin,
    },
  })
  key = await workbench.createKey()
  agent = await connectAgent(`${workbench.url}/mcp`, key)
  await connect('desk', { key: ` ${DESK_KEY}\n`, team: 'red' })
  await connect('wide', { key: DESK_KEY })
})
afterAll(() => Promise.all([workbench.close(), desk.close(), elsewhere.close()]))

describe.each(CLIENTS)('the %s client', (kind) => {
  let agent
  beforeAll(async () => {
    agent = await connectAgent(`${workbench.url}/mcp`, key, kind)
    return () => agent.close()
  })

  test('finds a tool and runs it with the key attached', async () => {
    const { tools } = await agent.call('search_tools', {
      query: 'read a support ticket',
      integration: 'desk',
    })
    expect(tools[0]).toMatchObject({
      name: 'desk_get_ticket',
      effect: 'read',
      connected: true,
      schema: { required: ['number'] },
    })
    expect(await agent.run(tools[0].name, { number: 7 })).toEqual({
      result: { title: 'Printer on fire', number: 7 },
    })
    expect(desk.requests.at(-1).headers['x-desk-key']).toBe(DESK_KEY)
  })

  test('sees a short list of tools, its user and the integrations', async () => {
    const { tools } = await agent.client.listTools()
    expect(tools.map((tool) => tool.name)).toEqual(
      expect.arrayContaining(['search_tools', 'get_tool_schema', 'execute_tools', 'read_result']),
    )
    expect(Buffer.byteLength(JSON.stringify(tools))).toBeLessThan(6000)
    expect(await agent.call('whoami')).toEqual({ id: expect.any(String), email: OWNER })
    const { integrations } = await agent.call('list_integrations')
    expect(integrations).toContainEqual({
      name: 'desk',
      version: '1.2.0',
      connected: true,
      health: 'connected',
      accounts: [{ account: 'default', status: 'connected', isDefault: true }],
    })
    expect(integrations.find(({ name }) => name === 'newrelic').connected).toBe(false)
  })

  test('gets results in order, and isError only when all failed', async () => {
    const bad = [
      { tool: 'desk_get_tiket' },
      { tool: 'desk_get_ticket', args: { number: 1, numbr: 2 } },
    ]
    const call = (executions) =>
      agent.client.callTool({ name: 'execute_tools', arguments: { executions } })
    const mixed = await call([
      ...bad,
      { tool: 'open_echo', args: 5 },
      { tool: 'open_echo', args: { text: 'hi' } },
    ])
    expect(mixed.isError).toBeFalsy()
    expect(JSON.parse(mixed.content[0].text).results).toMatchObject([
      { error: 'TOOL_NOT_FOUND', nearNames: expect.arrayContaining(['desk_get_ticket']) },
      { error: 'INVALID_ARGS', issues: [{ path: 'numbr' }], schema: { type: 'object' } },
      { error: 'INVALID_ARGS' },
      { result: { text: 'hi' } },
    ])
    expect((await call(bad)).isError).toBe(true)
  })

  test('gets an image as image content', async () => {
    const { content } = await agent.client.callTool({
      name: 'execute_tools',
      arguments: { executions: [{ tool: 'open_picture' }] },
    })
    expect(content[0].text).not.toContain('AAAA')
    expect(content[1]).toEqual({ type: 'image', mimeType: 'image/png', data: 'AAAA' })
  })

  test('may send args and executions as JSON strings', async () => {
    const executions = JSON.stringify([
      { tool: 'open_echo', args: JSON.stringify({ tags: '["a"]', text: '["b"]' }) },
    ])
    expect(await agent.call('execute_tools', { executions })).toEqual({
      results: [{ result: { tags: ['a'], text: '["b"]' } }],
    })
  })
})

describe('what strict clients need', () => {
  const untypedArrays = (node) =>
    typeof node !== 'object' || node === null
      ? []
      : [
          ...(node.type === 'array' && !node.items ? [node] : []),
          ...Object.values(node).flatMap(untypedArrays),
        ]

  test('every schema has an object root and typed arrays', async () => {
    const { tools } = await agent.call('search_tools', {
      query: '',
      limit: 100,
      integration: 'open',
    })
    const schemas = [
      ...(await agent.client.listTools()).tools.map((tool) => tool.inputSchema),
      ...(await Promise.all(
        tools.map(async ({ name }) => (await agent.call('get_tool_schema', { tool: name })).schema),
      )),
    ]
    expect(tools.map(({ name }) => name)).toContain('open_either')
    for (const schema of schemas) {
      expect(schema.type).toBe('object')
      expect(schema.anyOf ?? schema.oneOf ?? schema.allOf).toBeUndefined()
      expect(untypedArrays(schema)).toEqual([])
    }
  })

  test('names are plain, short and unique, and each runs its own tool', async () => {
    const { tools } = await agent.call('search_tools', {
      query: '',
      limit: 100,
      integration: 'open',
    })
    const names = tools.map(({ name }) => name)
    for (const name of names) expect(name).toMatch(/^[a-zA-Z0-9_-]{1,64}$/)
    const odd = names.filter((name) => /dotted|long/.test(name))
    const results = await Promise.all(odd.map(async (name) => (await agent.run(name)).result))
    expect(results.sort()).toEqual(['a', 'b', 'dotted', 'underscored'])
  })
})

describe("the service's key", () => {
  test('is masked in results and errors, though the tool had it', async () => {
    expect(await agent.run('desk_fetch', { url: `${desk.url}/echo` })).toEqual({
      result: { key: '[redacted]', link: '/x?key=[redacted]' },
      warnings: [expect.stringContaining('masked')],
    })
    expect(await agent.run('desk_context')).toEqual({
      result: {
        members: ['getConfig', 'getToken', 'http', 'userId'],
        config: { team: 'red' },
        token: '[redacted]',
      },
      warnings: [expect.stringContaining('masked')],
    })
    expect(await agent.run('desk_fail')).toEqual({
      error: 'TOOL_FAILED',
      message: 'refused [redacted]',
      warnings: [expect.stringContaining('masked')],
    })
  })

  test('is masked in the log, even in errors thrown after the call', async () => {
    await agent.run('desk_fail')
    await expect.poll(workbench.output).toContain('stray timer [redacted]')
    await expect.poll(workbench.output).toContain('stray promise [redacted]')
    expect(workbench.output()).not.toContain(DESK_KEY)
    expect(workbench.output()).not.toContain(key)
    expect((await workbench.request('GET', '/healthz')).status).toBe(200)
  })

  test('is in no file, and neither is the workbench key', () => {
    const files = readdirSync(workbench.dataDir, { withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    )
    const stored = files
      .map(({ name }) => readFileSync(join(workbench.dataDir, name), 'latin1'))
      .join()
    expect(stored).toContain(OWNER)
    for (const secret of [DESK_KEY, btoa(DESK_KEY).slice(0, 24), key])
      expect(stored).not.toContain(secret)
  })

  test('goes to another host only if the manifest declares it', async () => {
    const url = `http://localhost:${elsewhere.port}/`
    expect(await agent.run('desk_fetch', { url })).toMatchObject({ error: 'HOST_NOT_ALLOWED' })
    expect(elsewhere.requests).toEqual([])
    await agent.run('wide_fetch', { url })
    expect(elsewhere.requests.at(-1).headers['x-desk-key']).toBe(DESK_KEY)
  })

  test('follows a redirect only to a declared host', async () => {
    const url = `${desk.url}/redirect?to=http://localhost:${elsewhere.port}/`
    expect(await agent.run('desk_fetch', { url })).toEqual({ result: { reached: true } })
    expect(elsewhere.requests.at(-1).headers).not.toHaveProperty('x-desk-key')
    await agent.run('wide_fetch', { url })
    expect(elsewhere.requests.at(-1).headers['x-desk-key']).toBe(DESK_KEY)
  })
})

test("a second user can neither use nor see the first one's connection or results", async () => {
  await workbench.mustRun('user', 'add', 'second@example.com')
  const otherKey = await workbench.createKey('second@example.com')
  const other = await connectAgent(`${workbench.url}/mcp`, otherKey)
  const { resultId } = await agent.run('open_repeat', { times: 30_000 })

  expect(await other.run('desk_get_ticket', { number: 1 })).toMatchObject({
    error: 'NOT_CONNECTED',
  })
  expect(await other.call('read_result', { resultId, offset: 0 })).toMatchObject({
    error: 'RESULT_NOT_FOUND',
  })
  const { integrations } = await other.call('list_integrations')
  expect(integrations.find(({ name }) => name === 'desk')).toMatchObject({
    connected: false,
    accounts: [],
  })
  expect((await workbench.request('GET', '/api/connections', { key: otherKey })).body).toEqual({
    connections: [],
  })
  expect(
    (await workbench.request('DELETE', '/api/connections/desk', { key: otherKey })).status,
  ).toBe(404)
  expect(await agent.run('desk_get_ticket', { number: 1 })).toHaveProperty('result.number', 1)
})

test('a long result comes in parts that join up, with no character split', async () => {
  const parts = [await agent.run('open_repeat', { times: 60_000 })]
  while (parts.at(-1).nextOffset) {
    const { resultId, nextOffset: offset } = parts.at(-1)
    parts.push(await agent.call('read_result', { resultId, offset }))
  }
  expect(parts.map(({ result }) => result.isWellFormed())).toEqual(Array(7).fill(true))
  expect(parts.map(({ result }) => result).join('')).toBe(`a${'😀'.repeat(60_000)}`)
})

test('accounts are kept apart, and one is the default', async () => {
  const team = async (account) =>
    (await agent.run('wide_context', {}, { account })).result?.config.team
  await connect('wide', { key: DESK_KEY, team: 'blue' }, '?account=work')
  expect([await team(), await team('work')]).toEqual([undefined, 'blue'])
  expect(await agent.run('wide_context', {}, { account: 'home' })).toMatchObject({
    error: 'NOT_CONNECTED',
    accounts: ['default', 'work'],
  })

  await workbench.request('PUT', '/api/connections/wide/default?account=work', { key })
  expect(await team()).toBe('blue')
  await workbench.request('DELETE', '/api/connections/wide?account=work', { key })
  expect(await agent.run('wide_context', {}, { account: 'work' })).toMatchObject({
    error: 'NOT_CONNECTED',
  })
  expect(await agent.run('wide_context')).toHaveProperty('result.config', {})
})

test('a bad key form names its fields and leaves the saved key alone', async () => {
  const { status, body } = await connect('desk', { key: '', team: 'green' })
  expect(status).toBe(400)
  expect(body.issues.map(({ path }) => path)).toEqual(['key', 'team'])
  expect((await connect('open', {})).body.error).toBe('WRONG_AUTH_TYPE')
  expect((await connect('nope', {})).status).toBe(404)
  expect(await agent.run('desk_get_ticket', { number: 2 })).toHaveProperty('result.number', 2)
})

test.each([
  [
    'desk',
    { tool: 'desk_get_ticket', args: { number: 3 }, select: ['number'] },
    200,
    { result: { number: 3 } },
  ],
  ['desk', { tool: 'desk_get_ticket', args: {} }, 400, { error: 'INVALID_ARGS' }],
  ['desk', { tool: 'desk_get_ticket', arguments: {} }, 400, { error: 'INVALID_REQUEST' }],
  ['desk', { tool: 'open_echo' }, 404, { error: 'TOOL_NOT_FOUND' }],
  ['nope', { tool: 'open_echo' }, 404, { error: 'INTEGRATION_NOT_FOUND' }],
  [
    'desk',
    { tool: 'desk_get_ticket', args: { number: 3 }, account: 'x' },
    409,
    { error: 'NOT_CONNECTED' },
  ],
  ['desk', { tool: 'desk_fail' }, 500, { error: 'TOOL_FAILED' }],
])('/rest/%s with %j answers %i', async (name, body, status, expected) => {
  const headers = { 'x-workbench-api-key': key }
  expect(await workbench.request('POST', `/rest/${name}`, { headers, body })).toMatchObject({
    status,
    body: expected,
  })
})

test('a restricted key is held to its policy', async () => {
  const narrowKey = await workbench.createKey(OWNER, '--read-only', '--integrations', 'desk')
  const narrow = await connectAgent(`${workbench.url}/mcp`, narrowKey)
  expect(await narrow.run('desk_get_ticket', { number: 1 })).toHaveProperty('result')
  expect(await narrow.run('desk_context')).toMatchObject({ error: 'NOT_ALLOWED' })
  expect(await narrow.run('open_echo')).toMatchObject({ error: 'NOT_ALLOWED' })
  expect((await narrow.call('search_tools', { query: '' })).tools.map(({ name }) => name)).toEqual([
    'desk_get_ticket',
  ])
  expect(
    (await workbench.request('DELETE', '/api/connections/desk', { key: narrowKey })).status,
  ).toBe(403)
})
