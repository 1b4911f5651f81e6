import { createHash, randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { request } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { CLIENTS } from '@workbench/fixtures/agent'
import { startService } from '@workbench/fixtures/http'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { rpc, startWorld, until } from './relay-world.ts'

const MB = 1_000_000
let world

beforeAll(async () => {
  world = await startWorld()
})
afterAll(() => world.workbench.close())

const callTool = (kind, { client }, params, options) =>
  kind === 'v1' ? client.callTool(params, undefined, options) : client.callTool(params, options)

/** Resolves when the reply's head is in, with its body unread. */
async function open(method, path, key = world.key, body = undefined) {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' }
  const sent = request(world.workbench.url + path, { method, headers, agent: false })
  onTestFinished(() => sent.destroy())
  const [response] = await once(sent.end(body && JSON.stringify(body)), 'response')
  return response.on('error', () => {})
}

/** A server whose streams stay open. It counts them. */
async function addEndless(name) {
  const streams = new Set()
  const service = await startService(({ headers, body }, response) => {
    // The first request at the relay waits for workbench's probe, which finds out the transport.
    if (headers['mcp-method'] === 'tools/list') {
      return { jsonrpc: '2.0', id: JSON.parse(body).id, result: { tools: [] } }
    }
    streams.add(response.on('close', () => streams.delete(response)))
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders()
  })
  onTestFinished(service.close)
  await world.add(name, service.url)
  return streams
}

test.each(CLIENTS)('the %s client sees each progress event before the next', async (kind) => {
  const server = await world.serve(`steps-${kind}`, {}, { headers: ['X-Key: header-secret'] })
  const seen = []
  server.controls.afterProgress = (step) => until(() => expect(seen).toContain(step))
  const agent = await world.agent(`/mcp/steps-${kind}`, kind)
  const onprogress = ({ progress }) => seen.push(progress)
  const result = await callTool(kind, agent, { name: 'progress', arguments: {} }, { onprogress })
  expect([seen, result.content[0].text]).toEqual([[1, 2, 3], '{"steps":3}'])
})

test.each(CLIENTS)('the %s client cancels a relayed call', async (kind) => {
  const server = await world.serve(`relayed-${kind}`, { sessions: true })
  const agent = await world.agent(`/mcp/relayed-${kind}`, kind)
  const controller = new AbortController()
  callTool(kind, agent, { name: 'wait', arguments: {} }, { signal: controller.signal }).catch(
    () => {},
  )
  await until(() => expect(server.counts).toEqual({ waiting: 1, cancelled: 0 }))
  controller.abort()
  await until(() => expect(server.counts).toEqual({ waiting: 0, cancelled: 1 }))
})

// /mcp takes a closed request as the cancellation. The 1.x client closes one only with itself.
test.each([
  ['v2', 'modern'],
  ['v2', 'legacy'],
  ['v1', 'modern'],
  ['v1', 'legacy'],
])('the %s client cancels execute_tools on a %s server', async (kind, era) => {
  const server = await world.serve(`${era}-${kind}`, { era, sessions: true })
  const agent = await world.agent('/mcp', kind)
  const controller = new AbortController()
  const executions = [{ tool: `${era}-${kind}__wait` }]
  const params = { name: 'execute_tools', arguments: { executions } }
  callTool(kind, agent, params, { signal: controller.signal }).catch(() => {})
  await until(() => expect(server.counts).toEqual({ waiting: 1, cancelled: 0 }))
  if (kind === 'v1') await agent.close()
  else controller.abort()
  await until(() => expect(server.counts).toEqual({ waiting: 0, cancelled: 1 }))
})

test.runIf(process.platform === 'linux')('400 MB pass whole in flat memory', async () => {
  // Node 24 lets about 100 MB of garbage gather, so the reply must be well over that.
  const totalMb = 400
  const block = Buffer.from(randomBytes(MB / 2).toString('hex'))
  let sentMb = 0
  const service = await startService(async ({ body }, response) => {
    if (!body.includes('"big"')) return {}
    for (sentMb = 0; sentMb < totalMb; sentMb++) {
      if (!response.write(block)) await once(response, 'drain')
    }
    response.end()
  })
  onTestFinished(service.close)
  await world.add('big', service.url, { headers: ['X-Key: abcdef-header-secret'] })
  const rssMb = () => {
    const status = readFileSync(`/proc/${world.workbench.pid()}/status`, 'utf8')
    return (Number(/VmRSS:\s+(\d+)/.exec(status)[1]) * 1024) / MB
  }

  const before = rssMb()
  const response = await open('POST', '/mcp/big', world.key, rpc('big'))
  let stalledAt
  while (stalledAt !== sentMb) {
    stalledAt = sentMb
    await sleep(300)
  }
  expect(stalledAt).toBeLessThan(40)

  let peak = rssMb()
  const received = createHash('sha256')
  for await (const chunk of response) {
    received.update(chunk)
    peak = Math.max(peak, rssMb())
  }
  const expected = createHash('sha256')
  for (let count = 0; count < totalMb; count++) expected.update(block)
  expect(received.digest('hex')).toBe(expected.digest('hex'))
  expect(peak - before).toBeLessThan(totalMb / 2)
})

test("a stream ends with its client or its key, and another key's goes on", async () => {
  const streams = await addEndless('endless')
  const { key, secret } = (await world.session.request('POST', '/api/keys', { name: 'b' })).body
  const kept = await open('GET', '/mcp/endless')
  const revoked = [
    await open('GET', '/mcp/endless', secret),
    await open('POST', '/mcp/endless', secret, rpc('tools/call')),
  ]
  const listed = () => [...streams].filter(({ req }) => !req.headers['mcp-method'])
  expect(listed()).toHaveLength(3)

  await world.session.request('DELETE', `/api/keys/${key.id}`)
  await until(() => expect(revoked.map((stream) => stream.destroyed)).toEqual([true, true]))
  await until(() => expect(listed()).toHaveLength(1))
  listed()[0].write('data: still here\n\n')
  expect(String(await once(kept, 'data'))).toBe('data: still here\n\n')
  kept.destroy()
  await until(() => expect(listed()).toHaveLength(0))
})

test('a stream ends when its agent may no longer use the server', async () => {
  await addEndless('dropped')
  const { key, secret } = (await world.session.request('POST', '/api/keys', { name: 'c' })).body
  const stream = await open('GET', '/mcp/dropped', secret)
  expect(stream.statusCode).toBe(200)
  await world.session.request('PATCH', `/api/keys/${key.id}`, {
    policy: { integrations: ['other'] },
  })
  await until(() => expect(stream.destroyed).toBe(true))
})

test('open streams count towards the in-flight limit', async () => {
  await addEndless('many')
  const streams = await Promise.all(Array.from({ length: 257 }, () => open('GET', '/mcp/many')))
  const refused = streams.filter(({ statusCode }) => statusCode !== 200)
  expect(refused.map(({ statusCode }) => statusCode)).toEqual([429])
  expect(refused[0].headers['retry-after']).toBe('1')
  for (const stream of streams) stream.destroy()
  await until(async () => expect((await open('GET', '/mcp/many')).statusCode).toBe(200))
})

test('a shutdown ends a listening stream, and lets a call finish', async () => {
  const streams = await addEndless('last')
  // A fresh process, which earlier tests' clients hold no connection to.
  await world.workbench.stop('SIGKILL')
  await world.workbench.start()
  const listening = await open('GET', '/mcp/last')
  const call = await open('POST', '/mcp/last', world.key, rpc('tools/call'))
  const stopped = world.workbench.stop()
  await until(() => expect(listening.destroyed).toBe(true))
  for (const stream of streams) stream.end('data: done\n\n')
  expect((await call.toArray()).join('')).toBe('data: done\n\n')
  expect(await stopped).toBe(0)
})
