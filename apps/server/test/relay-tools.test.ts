import { CLIENTS } from '@workbench/fixtures/agent'
import { startOidc } from '@workbench/fixtures/oidc'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { rpc, startWorld, until } from './relay-world.ts'

let world

beforeAll(async () => {
  world = await startWorld()
})
afterAll(() => world.workbench.close())

const search = async (agent, query, integration) =>
  (await agent.call('search_tools', { query, integration, limit: 100 })).tools

test.each(CLIENTS)('odd names, schemas and arguments work for the %s client', async (kind) => {
  const name = `odd-${kind}`
  const ids = { type: 'object', properties: { ids: { type: 'array' } }, required: ['ids'] }
  const inputSchema = { type: 'object', anyOf: [ids, { ...ids, title: 'Again' }] }
  const names = ['a.b', 'a/b', 'a_b', `${'x'.repeat(70)}1`, `${'x'.repeat(70)}2`, '查询']
  await world.serve(name, { tools: names.map((it) => ({ name: it, inputSchema })) })
  const agent = await world.agent('/mcp', kind)

  const { schema } = await agent.call('get_tool_schema', { tool: `${name}__a_b` })
  expect(schema).toEqual({ ...ids, properties: { ids: { type: 'array', items: {} } } })
  const listed = (await search(agent, '', name)).map((tool) => tool.name)
  for (const tool of listed) expect(tool).toMatch(/^[a-zA-Z0-9_-]{1,64}$/)

  const executions = listed.map((tool) => ({ tool, args: JSON.stringify({ ids: '[1]' }) }))
  const { results } = await agent.call('execute_tools', { executions: JSON.stringify(executions) })
  expect(results).toEqual(names.map((tool) => ({ result: { tool, args: { ids: [1] } } })))
  expect(await agent.run(listed[0], {})).toMatchObject({ error: 'INVALID_ARGS', schema })
  expect((await search(agent, '查询', name))[0].name).toBe(listed[5])
})

test('an image is image content, and a failure is UPSTREAM_ERROR', async () => {
  const image = { type: 'image', data: 'AAAA', mimeType: 'image/png' }
  const failure = { content: [{ type: 'text', text: 'No such page' }], isError: true }
  const tool = (name, result) => ({
    name,
    inputSchema: { type: 'object' },
    run: async () => result,
  })
  await world.serve('art', { tools: [tool('draw', { content: [image] }), tool('fail', failure)] })
  const agent = await world.agent('/mcp')

  const executions = [{ tool: 'art__draw' }]
  const { content } = await agent.client.callTool({
    name: 'execute_tools',
    arguments: { executions },
  })
  expect(content[1]).toEqual(image)
  expect(await agent.run('art__fail')).toEqual({
    error: 'UPSTREAM_ERROR',
    message: 'art failed: No such page',
  })
  expect(await agent.run('art__drew')).toMatchObject({
    error: 'TOOL_NOT_FOUND',
    nearNames: expect.arrayContaining(['art__draw']),
  })
})

test('without a sign-in, both doors give a link and no challenge', async () => {
  const oidc = await startOidc({ registration: true, resourceIndicators: true })
  onTestFinished(oidc.close)
  await world.serve('locked', { oidc })
  const url = expect.stringContaining(`${world.workbench.url}/connect/`)

  expect(await (await world.agent('/mcp')).run('locked__echo')).toMatchObject({
    error: 'NOT_CONNECTED',
    reason: 'NOT_SIGNED_IN',
    url,
  })
  const { body, headers } = await world.post('/mcp/locked', rpc('tools/list'))
  expect(body).toMatchObject({ id: 1, error: { data: { error: 'NOT_SIGNED_IN', url } } })
  expect(headers.has('www-authenticate')).toBe(false)
  await expect(world.agent('/mcp/locked', 'v1')).rejects.toThrow(/open http.*\/connect\//)
})

test('a server that hangs for ever stops nothing else, before a restart or after', async () => {
  const hang = () => new Promise(() => {})
  const stuck = await world.serve('stuck')
  stuck.controls.intercept = hang
  const healthy = await world.serve('healthy')
  const agent = await world.agent('/mcp')
  let settled = 0
  const count = () => settled++
  agent.run('stuck__echo').then(count, count)
  world.post('/mcp/stuck', rpc('ping')).then(count, count)
  await until(() => expect(stuck.requests.some(({ body }) => body.includes('ping'))).toBe(true))

  expect(await agent.run('healthy__echo', { text: 'a' })).toEqual({ result: { text: 'a' } })
  expect(await (await world.agent('/mcp/healthy')).call('echo', { text: 'b' })).toEqual({
    text: 'b',
  })
  expect((await search(agent, 'healthy echo'))[0].name).toBe('healthy__echo')
  const { integrations } = await agent.call('list_integrations')
  expect(integrations.map(({ name }) => name)).toEqual(expect.arrayContaining(['stuck', 'healthy']))
  expect(settled).toBe(0)

  healthy.controls.intercept = hang
  await world.workbench.stop('SIGKILL')
  await world.workbench.start()
  expect((await search(agent, 'healthy echo'))[0].name).toBe('healthy__echo')
})
