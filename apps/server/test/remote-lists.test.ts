import { CLIENTS } from '@workbench/fixtures/agent'
import { startService } from '@workbench/fixtures/http'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startWorld, until } from './relay-world.ts'

let world
beforeAll(async () => {
  world = await startWorld()
})
afterAll(() => world.workbench.close())

test('every door says which tools are missing, and why', async () => {
  const inputSchema = { type: 'object', properties: { n: { type: 'integer' } } }
  const description = 'Reads a ticket. '.repeat(30)
  const tools = Array.from({ length: 2001 }, (_, n) => ({
    name: `t${n}`,
    description,
    inputSchema,
  }))
  await world.serve('long', { tools })
  const gone = await startService(() => undefined)
  await gone.close()
  await world.add('gone', gone.url)
  const incomplete = [
    {
      integration: 'gone',
      code: 'UPSTREAM_UNREACHABLE',
      message: expect.stringMatching(/Try again/),
    },
    { integration: 'long', code: 'TOO_MANY_TOOLS', message: expect.stringContaining('/mcp/long') },
  ]

  const agent = await world.agent('/mcp')
  await until(async () =>
    expect((await agent.call('search_tools', { query: 'ticket' })).incomplete).toEqual(incomplete),
  )
  expect(await agent.run('long__t2000')).toMatchObject({
    error: 'TOOL_NOT_FOUND',
    message: incomplete[1].message,
    incomplete: [incomplete[1]],
  })
  const { body } = await world.session.request('GET', '/api/integrations/long')
  expect([body.tools.length, body.incomplete.code]).toEqual([2000, 'TOO_MANY_TOOLS'])

  for (const kind of CLIENTS) {
    const { client } = await world.agent('/mcp?expose=gone,long', kind)
    let page = await client.listTools()
    expect(page._meta['workbench/incomplete']).toEqual(incomplete)
    const listed = [...page.tools]
    while (page.nextCursor) {
      page = await client.listTools({ cursor: page.nextCursor })
      listed.push(...page.tools)
    }
    expect(listed.map(({ name }) => name).filter((name) => name.startsWith('long__'))).toEqual(
      tools.slice(0, 2000).map(({ name }) => `long__${name}`),
    )
    await expect(client.listTools({ cursor: 'long__gone' })).rejects.toThrow(/no cursor/)
  }
})

test('checks arguments in a thread as it does in place', async () => {
  // A pattern sends the check to a thread.
  const properties = { name: { pattern: '^\\p{L}+$' }, ids: { type: 'array' } }
  await world.serve('desk', { tools: [{ name: 't', inputSchema: { type: 'object', properties } }] })
  const agent = await world.agent('/mcp')
  expect(await agent.run('desk__t', { name: 'é1' })).toMatchObject({
    error: 'INVALID_ARGS',
    issues: [{ path: 'name' }],
  })
  const { result } = await agent.run('desk__t', { name: 'é', ids: '[1]' })
  expect(result.args).toEqual({ name: 'é', ids: [1] })
})

test('a search says that a server is down, though its list is fresh', async () => {
  const server = await world.serve('wiki')
  const agent = await world.agent('/mcp')
  const search = () => agent.call('search_tools', { query: 'whoami', integration: 'wiki' })
  await until(async () => expect(Object.keys(await search())).toEqual(['tools']))
  await server.close()
  expect(await agent.run('wiki__whoami')).toMatchObject({ error: 'UPSTREAM_ERROR' })
  await until(async () =>
    expect(await search()).toMatchObject({
      tools: expect.arrayContaining([expect.objectContaining({ name: 'wiki__whoami' })]),
      incomplete: [{ integration: 'wiki', code: 'UPSTREAM_UNREACHABLE' }],
    }),
  )
})
