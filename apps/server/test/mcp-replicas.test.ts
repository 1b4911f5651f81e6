import { fileURLToPath } from 'node:url'
import { startCluster } from '@workbench/fixtures/cluster'
import { CLIENT_VERSIONS } from '@workbench/fixtures/mcp-clients'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { addPeer, jsonIn, talkingClient, text } from './mcp-world.ts'
import { ACCEPT, rpc } from './relay-world.ts'

const PATH = '/mcp?expose=one'
const ADA = { action: 'accept', content: { name: 'Ada' } }
let cluster, peer, key, otherKey
beforeAll(async () => {
  cluster = await startCluster({ replicas: 2 })
  ;[key, otherKey, peer] = await Promise.all([
    cluster.createKey(),
    cluster.createKey(),
    addPeer(cluster, 'one'),
  ])
})
afterAll(() => Promise.all([cluster.close(), peer.close()]))

const post = (replica, body, headers, agentKey = key) =>
  fetch(`http://localhost:${cluster.replicas[replica].port}${PATH}`, {
    method: 'POST',
    headers: {
      ...ACCEPT,
      'content-type': 'application/json',
      authorization: `Bearer ${agentKey}`,
      ...headers,
    },
    body: JSON.stringify(body),
  })

test.each(CLIENT_VERSIONS)(
  'a %s client is asked, whichever replica its answers reach',
  async (kind) => {
    const agent = await talkingClient(cluster.url + PATH, key, kind)
    expect(jsonIn(await agent.call('one__interview')).greeting).toBe('GREET ADA')
  },
)

test("a local server's own address carries questions between replicas too", async () => {
  const script = fileURLToPath(new URL('mcp-peer.mjs', import.meta.url))
  await cluster.mustRun('server', 'add', 'local', '--unconfined', '--', process.execPath, script)
  for (const kind of ['v1 2025-11-25', 'v2 2026-07-28']) {
    const agent = await talkingClient(`${cluster.url}/mcp/local`, key, kind)
    expect(jsonIn(await agent.call('interview')).greeting).toBe('GREET ADA')
  }
})

test('only the agent that was asked can answer on the stream, and only once', async () => {
  const hello = {
    protocolVersion: '2025-06-18',
    capabilities: { elicitation: {} },
    clientInfo: { name: 'a', version: '1' },
  }
  const session = {
    'mcp-session-id': (await post(1, rpc('initialize', hello))).headers.get('mcp-session-id'),
  }
  const stream = (await post(0, rpc('tools/call', { name: 'one__hang' }), session)).body.getReader()
  const { id } = JSON.parse(
    /data: (.*)/.exec(Buffer.from((await stream.read()).value).toString())[1],
  )
  const answer = async (replica, by) =>
    (await post(replica, { jsonrpc: '2.0', id, result: ADA }, {}, by)).status
  expect([
    await answer(0, otherKey),
    await answer(1, otherKey),
    await answer(1),
    await answer(1),
  ]).toEqual([400, 400, 202, 400])
  await expect.poll(() => peer.seen).toEqual(['hanging'])
  await stream.cancel()
})

test('only the same agent with the same request can retry, and only once', async () => {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': { elicitation: {}, sampling: {} },
  }
  const headers = {
    'mcp-protocol-version': '2026-07-28',
    'mcp-method': 'tools/call',
    'mcp-name': 'one__interview',
  }
  const call = async (replica, params, by) =>
    (
      await post(
        replica,
        rpc('tools/call', { name: 'one__interview', _meta, ...params }),
        headers,
        by,
      )
    ).json()
  const retryOf = ({ result: { requestState, inputRequests } }, answer) => ({
    requestState,
    inputResponses: { [Object.keys(inputRequests)[0]]: answer },
  })
  const refused = { error: { data: { reason: 'invalid_request_state' } } }

  const retry = retryOf(await call(0), ADA)
  expect(await call(1, retry, otherKey)).toMatchObject(refused)
  expect(await call(1, { ...retry, arguments: { topic: 'Another' } })).toMatchObject(refused)
  const second = await call(1, retry)
  expect(await call(0, retry)).toMatchObject(refused)
  const sample = { role: 'assistant', model: 'test', content: text('Hello') }
  expect(jsonIn((await call(1, retryOf(second, sample))).result)).toEqual({
    run: 1,
    greeting: 'Hello',
  })
})
