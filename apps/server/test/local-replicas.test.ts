import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { asAgent, connectAgent } from '@workbench/fixtures/agent'
import { startCluster } from '@workbench/fixtures/cluster'
import { hasPostgres } from '@workbench/fixtures/postgres'
import { signIn } from '@workbench/fixtures/session'
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest'
import { addCommand, enter, fixture, pageOf, test } from './local-world.ts'

describe.runIf(hasPostgres())('a local server on two replicas', () => {
  let cluster, session
  const server = fixture()
  beforeAll(async () => {
    cluster = await startCluster({ replicas: 2 })
    session = await signIn(cluster)
    await addCommand(session, 'tally', { ...server.settings, secrets: [{ name: 'TOKEN' }] })
    await enter(session, 'tally', { TOKEN: 'replica-token-4k2j' })
  })
  afterAll(() => cluster?.close())

  /** One agent, connected to each replica directly. */
  async function agentOnEach(connect = connectAgent) {
    const key = (await session.request('POST', '/api/keys', {})).body.secret
    const agents = await Promise.all(cluster.replicas.map(({ url }) => connect(`${url}/mcp`, key)))
    onTestFinished(() => Promise.all(agents.map((it) => it.close())))
    return agents
  }

  test('has one process, with its state, tools, secrets and page, wherever a call arrives', async () => {
    const [first, second] = await agentOnEach()
    const counts = []
    for (const agent of [first, second, second, first]) counts.push(await agent.run('tally__count'))
    expect(counts.map(({ result }) => result.count)).toEqual([1, 2, 3, 4])
    expect(server.processes()).toBe(1)
    expect((await second.run('tally__env')).result.TOKEN).toBe('[redacted]')

    await first.run('tally__grow', { name: 'tulip' })
    const { tools } = await second.call('search_tools', { query: 'tulip', integration: 'tally' })
    expect(tools).toMatchObject([{ name: 'tally__tulip' }])
    for (const _ of cluster.replicas) {
      expect((await pageOf(session, 'tally')).processes).toMatchObject([{ state: 'running' }])
    }
    expect((await second.run('tally__crash')).message).toMatch(/code 7.*out of cheese$/s)
  })

  test('sends progress and questions to an agent on the other replica', async () => {
    const [first, second] = await agentOnEach(async (url, key) => {
      const client = new Client(
        { name: 'asked', version: '1' },
        { capabilities: { elicitation: {} } },
      )
      client.setRequestHandler('elicitation/create', () => ({
        action: 'accept',
        content: { colour: 'teal' },
      }))
      const requestInit = { headers: { authorization: `Bearer ${key}` } }
      await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }))
      return asAgent(client)
    })
    await first.run('tally__echo')
    expect((await second.run('tally__ask')).result.content).toEqual({ colour: 'teal' })

    const updates = []
    const executions = [{ tool: 'tally__wait', args: { ms: 600, steps: 2 } }]
    await second.client.callTool(
      { name: 'execute_tools', arguments: { executions } },
      { onprogress: ({ progress }) => updates.push(progress) },
    )
    expect(updates[0]).toBe(1)
  })

  test('starts on the other replica when its owner is killed', async () => {
    const [first, second] = await agentOnEach()
    await first.run('tally__count')
    await cluster.replicas[0].stop('SIGKILL')
    expect((await second.run('tally__count')).result.count).toBe(1)
    expect(server.processes()).toBe(1)
  })
})
