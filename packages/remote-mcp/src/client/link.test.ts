import { describe, expect, test, vi } from 'vitest'
import { rpcOf, startNotes, startTools, tool } from '../../test/tools.ts'

const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 })
const as = (agentId, run) => (name, args) => run(name, args, undefined, agentId)
const refusal = (status, message) => (request, response) => {
  const body = { jsonrpc: '2.0', id: rpcOf(request).id ?? null, error: { code: -32000, message } }
  return response
    .writeHead(status, { 'content-type': 'application/json' })
    .end(JSON.stringify(body))
}

describe.each(['http', 'sse'])('over %s', (transport) => {
  test('two agents keep their own state, and their own tools', async () => {
    const { run, provider } = await startNotes({ transport })
    const [one, two] = [as('one', run), as('two', run)]
    await one('remember', { note: 'first' })
    await two('remember', { note: 'second' })
    expect([await one('recall'), await two('recall')]).toEqual(['first', 'second'])

    const namesFor = async (agentId) =>
      (await provider.tools({ userId: 'ann', agentId })).tools.map((it) => it.name)
    await one('unlock')
    await until(async () => expect(await namesFor('one')).toContain('docs__hidden_door'))
    expect(await one('hidden_door')).toBe('open')
    expect(await namesFor('two')).not.toContain('docs__hidden_door')
  })

  test("a server's ping is answered, and state outlasts the idle time of other sessions", async () => {
    const { run, server } = await startNotes({ transport }, { idleMs: 1 })
    await run('remember', { note: 'kept' })
    await until(() => expect(server.sessions.size).toBe(1))
    expect([await run('ping_back'), await run('recall')]).toEqual(['answered', 'kept'])
  })
})

test("the server's stream is opened again when it drops", async () => {
  const { run, server } = await startNotes()
  await run('remember', { note: 'kept' })
  const dropped = [...server.streams]
  server.dropStreams()
  await until(() =>
    expect([...server.streams].filter((it) => !dropped.includes(it))).toHaveLength(2),
  )
  expect([await run('ping_back'), await run('recall')]).toEqual(['answered', 'kept'])
})

test('a session that only lists opens no stream to a server that announces no changes', async () => {
  const { names, run, methods } = await startTools({ era: 'legacy', sessions: true })
  await names()
  expect(methods()).not.toContain('GET')
  await run('echo')
  expect(methods()).toContain('GET')
})

test('a server that refuses the stream keeps its sign-in and its health', async () => {
  const tokens = ['token-0001', 'token-0002', 'token-0003']
  const { run, server, upstream } = await startNotes({}, { upstream: { tokens } })
  server.controls.intercept = ({ method }, response) =>
    method === 'GET' && response.writeHead(401).end()
  expect(await run('recall')).toBe('nothing')
  expect(upstream.state.rejected).toEqual([])
  expect(upstream.state.seen.map((it) => it.kind)).not.toContain('challenged')
})

test('a change that a 2026 server made while nothing listened is seen', async () => {
  const { names, server } = await startTools({ era: 'modern', listChanged: true })
  server.controls.intercept = (request) =>
    rpcOf(request).method === 'subscriptions/listen'
      ? new Response(null, { status: 503 })
      : undefined
  expect(await names()).toContain('docs__echo')
  server.controls.tools = [tool('later')]
  server.controls.intercept = undefined
  await until(async () => expect(await names()).toEqual(['docs__later']))
})

test('a task that has started is not started again when its session is forgotten', async () => {
  const tools = [tool('job', { execution: { taskSupport: 'required' } }), tool('plain')]
  const { run, server, methods } = await startTools({ era: 'legacy', sessions: true, tools })
  await run('plain')
  server.controls.intercept = (request) => {
    const { id, method } = rpcOf(request)
    if (method !== 'tools/call') return undefined
    server.sessions.clear()
    return Response.json({ jsonrpc: '2.0', id, result: { task: { taskId: 'one' } } })
  }
  await expect(run('job')).rejects.toMatchObject({ details: { status: 404 } })
  expect(methods().filter((method) => method === 'tools/call')).toHaveLength(2)
})

describe('when the server has forgotten the session', () => {
  test.each([
    ['404', undefined],
    ['400', refusal(400, 'Bad Request: No valid session ID provided')],
    ['a bare 400', (_, response) => response.writeHead(400).end()],
    ['401', (_, response) => response.writeHead(401).end('Unauthorized: Session not found')],
    ['a JSON-RPC error', refusal(200, 'Server not initialized')],
  ])('and says so with %s, the call runs once in a new one', async (_, unknownSession) => {
    const { run, server, upstream } = await startNotes({}, { upstream: { tokens: ['token-0001'] } })
    await run('remember', { note: 'old' })
    server.sessions.clear()
    server.controls.unknownSession = unknownSession
    expect(await run('remember', { note: 'new' })).toBe('new')
    expect(server.runs).toEqual(['old', 'new'])
    expect(upstream.state.at).toBe(0)
  })

  test.each([
    ['a reset connection', (_, response) => response.destroy()],
    ['500', refusal(500, 'Internal error')],
  ])('and answers with %s, that call is not repeated, and the next works', async (_, answer) => {
    const { run, server } = await startNotes()
    await run('remember', { note: 'old' })
    server.sessions.clear()
    server.controls.unknownSession = answer
    await expect(run('remember', { note: 'doubtful' })).rejects.toThrow()
    expect(await run('remember', { note: 'new' })).toBe('new')
    expect(server.runs).toEqual(['old', 'new'])
  })
})

test.each([
  ['a 400', refusal(400, 'The note is too rude')],
  ['a 404', refusal(404, 'No such note')],
  ['an error that speaks of a session', refusal(200, 'That training session is full')],
  ['a reset connection', (_, response) => response.destroy()],
])('%s for one request keeps the session, and is not sent again', async (_, answer) => {
  const { run, server } = await startNotes()
  await run('remember', { note: 'kept' })
  const isBad = ({ body }) => body.includes('"bad"')
  server.controls.intercept = (request, response) => isBad(request) && answer(request, response)
  await expect(run('remember', { note: 'bad' })).rejects.toThrow()
  expect(await run('recall')).toBe('kept')
  expect(server.requests.filter(isBad)).toHaveLength(1)
})

test('a session outlasts an outage, and a renewed token', async () => {
  const upstream = { tokens: ['token-0001', 'token-0002'] }
  const { run, server } = await startNotes({}, { upstream })
  await run('remember', { note: 'kept' })
  server.controls.intercept = (_, response) => response.writeHead(503).end()
  await expect(run('recall')).rejects.toThrow()
  server.controls.intercept = ({ headers }, response) =>
    headers.authorization.endsWith('1') && response.writeHead(401).end()
  expect(await run('recall')).toBe('kept')
})

test('another process goes on with a session and its tools, even at the same time', async () => {
  const { run, restart, close, server } = await startNotes()
  await run('remember', { note: 'kept' })
  await run('unlock')
  const other = restart()
  expect(await other.run('hidden_door')).toBe('open')
  const notes = ['a', 'b', 'c', 'd', 'e', 'f']
  const both = notes.map((note, at) => (at % 2 ? run : other.run)('remember', { note }))
  expect(await Promise.all(both)).toEqual(notes)
  const ids = server.requests.map(rpcOf).filter((it) => it.method === 'tools/call')
  expect(new Set(ids.map((it) => it.id)).size).toBe(ids.length)

  await run('remember', { note: 'last' })
  await Promise.all([close(), other.close()])
  const third = restart()
  expect([await third.run('recall'), await third.run('ping_back')]).toEqual(['last', 'answered'])
})

test('two processes that open a session at once end up in one', async () => {
  const { run, restart, warm } = await startNotes()
  await warm('ann')
  const other = restart()
  await other.warm('ann')
  await Promise.all([run('recall'), other.run('recall')])
  await run('remember', { note: 'shared' })
  expect(await other.run('recall')).toBe('shared')
})

test("past a person's limit, the session that has been idle longest ends", async () => {
  const { run, server } = await startNotes({}, { maxSessions: 2 })
  for (const agent of ['one', 'two', 'three']) await as(agent, run)('remember', { note: agent })
  // One more lists.
  await until(() => expect(server.sessions.size).toBe(3))
  expect([await as('two', run)('recall'), await as('one', run)('recall')]).toEqual([
    'two',
    'nothing',
  ])
})

test('sessions end soon after their server has been changed', async () => {
  const { run, server, upstream } = await startNotes({}, { sweepMs: 5 })
  await run('remember', { note: 'kept' })
  await new Promise((resolve) => setTimeout(resolve, 30))
  expect(server.sessions.size).toBe(2)
  upstream.revision = '2'
  await until(() => expect([server.sessions.size, server.streams.size]).toEqual([0, 0]))
})
