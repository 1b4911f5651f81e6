import { once } from 'node:events'
import { request } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { connectAgent } from '@workbench/fixtures/agent'
import { asJson, startMcpServer } from '@workbench/fixtures/mcp-server'
import { signInAgent } from '@workbench/fixtures/oauth-agent'
import { signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'

test('a second after they are revoked, a key, a grant and a session work in no process', async () => {
  const first = await startWorkbench()
  const second = await startWorkbench({ home: first.home, env: { SERVER_PUBLIC_URL: first.url } })
  onTestFinished(() => second.close().then(first.close))
  const session = await signIn(first)
  const { key, secret } = (await session.request('POST', '/api/keys', { name: 'laptop' })).body
  const agent = await signInAgent(`${first.url}/mcp`, 'v2', async (url) => {
    const page = (await fetch(url, { redirect: 'manual' })).headers.get('location')
    const request = `/api/agents/requests/${page.split('/').at(-1)}`
    await fetch((await session.request('POST', request, { approve: true })).body.redirectTo)
  })
  const credentials = [
    { key: secret },
    { key: agent.tokens().access_token },
    { headers: session.headers },
  ]
  const statuses = () =>
    Promise.all(
      [first, second].flatMap((process) =>
        credentials.map(
          async (sent) => (await process.request('GET', '/api/connections', sent)).status,
        ),
      ),
    )

  const [grant] = (await session.request('GET', '/api/agents')).body.agents
  expect(await statuses()).toEqual(Array(6).fill(200))
  await session.request('DELETE', `/api/keys/${key.id}`)
  await session.request('DELETE', `/api/agents/${grant.id}`)
  await session.request('DELETE', '/api/session')
  await sleep(1000)
  expect(await statuses()).toEqual(Array(6).fill(401))
})

describe.each([
  ['is revoked', 'DELETE', undefined],
  ['is denied writes', 'PATCH', { policy: { effects: { write: 'deny' } } }],
  ['must ask before a write', 'PATCH', { policy: { effects: { write: 'ask' } } }],
])('a call that has yet to go out when its agent %s', (_, method, change) => {
  let workbench, session, server
  let edits = 0
  beforeAll(async () => {
    const tool = (name, run, annotations) => ({
      name,
      inputSchema: { type: 'object' },
      annotations,
      run,
    })
    const tools = [
      tool('edit', () => asJson({ edits: ++edits })),
      tool('look', () => sleep(3000, asJson('seen')), { readOnlyHint: true }),
    ]
    ;[workbench, server] = await Promise.all([startWorkbench(), startMcpServer({ tools })])
    session = await signIn(workbench)
  })
  afterAll(() => Promise.all([workbench.close(), server.close()]))

  /** Runs a batch on a new server, and changes the key once `isUnderWay`. */
  async function changeDuring(name, executions, isUnderWay) {
    await session.mustRequest('POST', '/api/servers', { name, url: server.url })
    const { key, secret } = await session.mustRequest('POST', '/api/keys', { name })
    const agent = await connectAgent(`${workbench.url}/mcp`, secret)
    server.requests.length = 0
    const before = edits
    const reply = agent.call('execute_tools', { executions })
    await expect.poll(isUnderWay).toBe(true)
    // A change is promised to bind within a second, so a batch that has only just begun may go on.
    await sleep(300)
    await session.mustRequest(method, `/api/keys/${key.id}`, change)
    expect((await reply).results.at(-1).error).toBe('NOT_ALLOWED')
    expect(edits).toBe(before)

    const other = await connectAgent(`${workbench.url}/mcp`, await workbench.createKey())
    expect(await other.run(`${name}__edit`)).toEqual({ result: { edits: before + 1 } })
  }
  const seen = (text) => server.requests.filter(({ body }) => body.includes(text)).length

  test('is not sent from the rest of its batch', async () => {
    // Eight executions run at a time, so the last one waits for a read to end.
    const executions = [...Array(8).fill({ tool: 'docs__look' }), { tool: 'docs__edit' }]
    await changeDuring('docs', executions, () => seen('tools/call') === 8)
  })

  test('is not sent once the rest of its body has come', async () => {
    await session.mustRequest('POST', '/api/servers', { name: 'notes', url: server.url })
    const { key, secret } = await session.mustRequest('POST', '/api/keys', { name: 'slow' })
    const headers = { authorization: `Bearer ${secret}`, 'content-type': 'application/json' }
    async function editAfter(pause) {
      const sent = request(`${workbench.url}/rest/notes`, { method: 'POST', headers })
      sent.write('{"tool":')
      await pause()
      const [reply] = await once(sent.end('"notes__edit"}'), 'response')
      return reply.resume().statusCode
    }
    expect(await editAfter(() => sleep(500))).toBe(200)
    const before = edits
    const status = await editAfter(async () => {
      await sleep(300)
      await session.mustRequest(method, `/api/keys/${key.id}`, change)
      await sleep(1000)
    })
    expect([status >= 400, edits]).toEqual([true, before])
  })

  test('is not sent once its server has listed its tools', async () => {
    server.controls.intercept = ({ body }) =>
      body.includes('tools/list') ? sleep(3000, undefined) : undefined
    await changeDuring('wiki', [{ tool: 'wiki__edit' }], () => seen('tools/list') > 0)
  })
})
