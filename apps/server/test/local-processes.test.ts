import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { connectAgent } from '@workbench/fixtures/agent'
import { afterAll, beforeAll, describe, expect, vi } from 'vitest'
import { addCommand, pageOf, startLocalWorld, test } from './local-world.ts'

const SOON = { timeout: 20_000 }

describe.concurrent('a process', () => {
  let world
  beforeAll(async () => {
    world = await startLocalWorld({ env: { TOOL_TIMEOUT_SECONDS: '10' } })
  })
  afterAll(() => world.close())

  const healthOf = async (name) =>
    (await world.owner.request('GET', '/api/integrations')).body.integrations.find(
      (it) => it.name === name,
    ).health

  test.each([
    ['exit', /^exit exited with code 3\. Its standard error ends with:\nstarting /],
    ['hang', /^hang did not answer within 5 s of its start\..*\nstarting /],
    ['junk', /printed text that is not MCP.*\[standard output\] Usage: server/s],
    ['flood', /^flood keeps printing text that is not MCP/],
  ])('that does %s says so, and is gone', async (mode, message) => {
    const server = await world.add(mode, { mode })
    expect(await (await world.owner.agent()).run(`${mode}__echo`)).toEqual({
      error: 'UPSTREAM_ERROR',
      reason: 'SERVER_FAILED',
      message: expect.stringMatching(message),
    })
    expect(server.processes()).toBe(0)
    expect(await healthOf(mode)).toMatchObject({ state: 'unreachable' })
  })

  test('whose command is missing says so', async () => {
    await addCommand(world.owner, 'missing', { command: 'no-such-program' })
    const { message } = await (await world.owner.agent()).run('missing__echo')
    expect(message).toMatch(/^missing could not be started\..*no-such-program.*not found/)
  })

  test('may print a banner', async () => {
    await world.add('banner', { mode: 'banner' })
    expect(await (await world.owner.agent()).run('banner__echo')).toEqual({ result: {} })
  })

  test('starts again after a crash, and the agent is told of both', async () => {
    await world.add('fragile')
    const agent = await world.owner.agent()
    await agent.run('fragile__count')
    expect((await agent.run('fragile__crash')).message).toMatch(/code 7.*out of cheese$/s)
    expect((await pageOf(world.owner, 'fragile')).last.log).toContain('out of cheese')
    expect(await agent.run('fragile__count')).toMatchObject({
      result: { count: 1, starts: 2 },
      warnings: [expect.stringContaining('this call ran in a new one')],
    })
    expect(await agent.run('fragile__echo')).toEqual({ result: {} })
    expect(await healthOf('fragile')).toEqual({ state: 'connected' })
  })

  test('that keeps failing is started less and less often, until a person says to', async () => {
    const flags = join(world.workbench.home, 'flags')
    mkdirSync(flags)
    const env = { MENDED: join(flags, 'mended') }
    await world.add('broken', { mode: 'exit', env, mounts: [{ path: flags }] })
    const agent = await world.owner.agent()
    const outcomes = []
    for (let tries = 0; tries < 5; tries++) outcomes.push(await agent.run('broken__count'))
    expect(outcomes.slice(0, 4).filter((it) => it.retryAfter)).toEqual([])
    expect(outcomes[4].message).toMatch(/failed 4 times in a row.*exited with code 3/)

    writeFileSync(join(flags, 'mended'), '')
    await world.owner.request('POST', '/api/local-servers/broken/stop')
    expect((await agent.run('broken__count')).result.starts).toBe(5)
    expect(await healthOf('broken')).toEqual({ state: 'connected' })
  })

  test('that freezes in a call is replaced', async () => {
    const server = await world.add('icy')
    const agent = await world.owner.agent()
    expect(await agent.run('icy__freeze')).toMatchObject({
      error: 'TIMEOUT',
      message: expect.stringMatching(/entering the loop$/),
    })
    await vi.waitFor(() => expect(server.processes()).toBe(0), SOON)
    expect(await agent.run('icy__echo')).toEqual({ result: {} })
  })

  test('is not timed out while it reports progress, and outlives a call that is', async () => {
    await world.add('slow')
    const agent = await world.owner.agent()
    const { run } = (await agent.run('slow__count')).result
    const waits = [{ steps: 11 }, {}].map((it) => agent.run('slow__wait', { ms: 11_000, ...it }))
    expect(await Promise.all(waits)).toMatchObject([{ result: { run } }, { error: 'TIMEOUT' }])
    expect((await agent.run('slow__count')).result.run).toBe(run)
  })
})

test.concurrent('a process stops when idle, and is not woken by a search or a restart', async ({
  onTestFinished,
}) => {
  const world = await startLocalWorld()
  onTestFinished(world.close)
  const server = await world.add('dozy', { idleSeconds: 1 })
  const key = await world.owner.key()
  const agent = await world.keep(connectAgent(`${world.workbench.url}/mcp`, key))
  const { starts } = (await agent.run('dozy__count')).result
  await vi.waitFor(() => expect(server.processes()).toBe(0), SOON)

  await world.workbench.stop()
  await world.workbench.start()
  const { tools } = await agent.call('search_tools', { query: 'count', integration: 'dozy' })
  expect(tools[0].name).toBe('dozy__count')
  expect((await agent.client.listPrompts()).prompts).toMatchObject([{ name: 'dozy__greet' }])
  expect((await agent.run('dozy__count')).result).toMatchObject({ count: 1, starts: starts + 1 })
})

test.concurrent.for(['SIGTERM', 'SIGKILL'])(
  'no process outlives %s',
  async (signal, { onTestFinished }) => {
    const world = await startLocalWorld()
    onTestFinished(world.close)
    const agent = await world.owner.agent()
    const servers = []
    for (const unconfined of [false, true]) {
      servers.push(await world.add(`s${servers.length}`, { mode: 'stubborn', unconfined }))
      await agent.run(`s${servers.length - 1}__echo`)
    }
    const counts = () => servers.map((it) => it.processes())
    expect(counts()).toEqual([1, 1])
    await world.workbench.stop(signal)
    await vi.waitFor(() => expect(counts()).toEqual([0, 0]), SOON)
  },
)

test.concurrent('at the limit, the longest idle process makes room, and a busy one never does', async ({
  onTestFinished,
}) => {
  const world = await startLocalWorld({ env: { LOCAL_SERVERS_MAX: '2' } })
  onTestFinished(world.close)
  const server = await world.add('few')
  const [a, b, c] = [
    await world.owner.agent(),
    await world.owner.agent(),
    await world.owner.agent(),
  ]
  const count = async (agent) => (await agent.run('few__count')).result.count
  expect([await count(a), await count(b), await count(a), await count(c)]).toEqual([1, 1, 2, 1])
  expect(server.processes()).toBe(2)
  expect(await count(a)).toBe(3)

  for (const agent of [a, c]) agent.run('few__wait', { ms: 60_000 }).catch(() => {})
  await Promise.all([count(a), count(c)])
  expect(await b.run('few__count')).toMatchObject({ error: 'RATE_LIMITED' })
  expect(await count(a)).toBe(5)
})
