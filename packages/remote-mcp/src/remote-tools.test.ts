import { expect, test, vi } from 'vitest'
import { rpcOf, startTools, tool } from '../test/tools.ts'

const text = (value) => ({ type: 'text', text: value })
const image = { type: 'image', data: 'AAAA', mimeType: 'image/png' }
const answering = (result) => [tool('t', { run: async () => result })]

test.each([
  [{ content: [text('plain')] }, 'plain'],
  [{ content: [text('{"a":1}')] }, { a: 1 }],
  [{ content: [text('[note]'), image] }, ['[note]', image]],
  [{ content: [] }, null],
  [{ content: [text('{"a":1}')], structuredContent: { a: 1 } }, { a: 1 }],
  [
    { content: [image], structuredContent: { a: 1 } },
    { structuredContent: { a: 1 }, content: [image] },
  ],
])('turns %j into data', async (result, data) => {
  const { run } = await startTools({ tools: answering(result) })
  expect(await run('t')).toEqual(data)
})

test('turns isError into UPSTREAM_ERROR, and conceals the secrets', async () => {
  const { run, concealed } = await startTools(
    { tools: answering({ content: [text('Bad token-12345')], isError: true }) },
    { upstream: { tokens: ['token-12345'], headers: { 'x-key': 'header-secret' } } },
  )
  await expect(run('t')).rejects.toMatchObject({
    code: 'UPSTREAM_ERROR',
    message: 'docs failed: Bad [redacted]',
  })
  expect(concealed()).toEqual(['token-12345', 'header-secret'])
})

const taking = (property) => [
  tool('t', { inputSchema: { type: 'object', properties: { a: property }, required: ['a'] } }),
]

test('parses JSON strings, and names the fields that are wrong', async () => {
  const { run, methods } = await startTools({
    tools: taking({ type: 'array', items: { type: 'integer' } }),
  })
  await expect(run('t', { a: [1, 'x'] })).rejects.toMatchObject({
    code: 'INVALID_ARGS',
    details: { issues: [{ path: 'a.1', message: 'must be integer' }] },
  })
  await expect(run('t', {})).rejects.toMatchObject({ details: { issues: [{ path: 'a' }] } })
  await expect(run('t', 'text')).rejects.toMatchObject({ code: 'INVALID_ARGS' })
  expect(methods()).not.toContain('tools/call')
  expect((await run('t', JSON.stringify({ a: '[1]' }))).args).toEqual({ a: [1] })
})

test.each([
  { type: 'int' },
  { $ref: '#/$defs/missing' },
  { $ref: '#/properties/a' },
  { pattern: '(?P<name>x)' },
  { pattern: '^(a+)+$' },
  { format: 'date-time' },
])('does not let the schema %j block a call', async (property) => {
  const { run } = await startTools({ tools: taking(property) })
  const args = { a: `${'a'.repeat(60)}!` }
  expect((await run('t', args)).args).toEqual(args)
})

test("lets through a default that the schema's own type refuses", async () => {
  const { run } = await startTools({ tools: taking({ type: 'string', default: null }) })
  expect((await run('t', { a: null })).args).toEqual({ a: null })
  await expect(run('t', { a: 1 })).rejects.toMatchObject({ code: 'INVALID_ARGS' })
})

test('mirrors an argument into the header that a modern server asks for', async () => {
  const tools = taking({ type: 'string', 'x-mcp-header': 'Region' })
  const { run, server, methods } = await startTools({ tools })
  await run('t', { a: 'eu' })
  expect(methods()).toEqual(['server/discover', 'tools/list', 'server/discover', 'tools/call'])
  expect(server.requests.at(-1).headers['mcp-param-region']).toBe('eu')
})

test.each([200, 400, 403, 404, 500])('initializes when server/discover gets %i', async (status) => {
  const { run, server, methods } = await startTools()
  server.controls.intercept = (request) => {
    const { id, method } = rpcOf(request)
    const refusal = { jsonrpc: '2.0', id, error: { code: -32601, message: 'Unknown' } }
    return method === 'server/discover' ? Response.json(refusal, { status }) : undefined
  }
  expect(await run('echo', { text: 'hi' })).toEqual({ text: 'hi' })
  expect(methods().slice(0, 2)).toEqual(['server/discover', 'initialize'])
})

test('reopens a session that the server has forgotten', async () => {
  const { run, server, methods } = await startTools({ era: 'legacy', sessions: true })
  await run('echo')
  server.sessions.clear()
  expect(await Promise.all([run('echo'), run('echo')])).toEqual([{}, {}])
  // One session lists, and the agent has had two.
  expect(methods().filter((method) => method === 'initialize')).toHaveLength(3)
})

test('closes an idle session, and not one that is in use', async () => {
  const idle = { idleMs: 10, statefulIdleMs: 10 }
  const { run, server } = await startTools({ era: 'legacy', sessions: true }, idle)
  server.controls.afterProgress = () => new Promise((resolve) => setTimeout(resolve, 50))
  expect(await run('progress', { steps: 1 })).toEqual({ steps: 1 })
  await vi.waitFor(() => expect(server.sessions.size).toBe(0), 20_000)
})

test.each([{ era: 'modern' }, { era: 'legacy' }, { era: 'legacy', sessions: true }])(
  'cancels a call on the server %j',
  async (options) => {
    const { run, server } = await startTools(options)
    const controller = new AbortController()
    const call = run('wait', {}, controller.signal).catch(() => 'ended')
    await vi.waitFor(() => expect(server.counts.waiting).toBe(1), 20_000)
    controller.abort()
    await vi.waitFor(() => expect(server.counts.cancelled).toBe(1), 20_000)
    expect(await call).toBe('ended')
  },
)

test('fails a call whose stream ends with no answer', async () => {
  const { run, server, warm } = await startTools()
  await warm('ann')
  const headers = { 'content-type': 'text/event-stream' }
  server.controls.intercept = () => new Response(': bye\n\n', { headers })
  await expect(run('echo')).rejects.toThrow(/without an answer/)
})

test.each([
  ['NOT_SIGNED_IN', []],
  ['EXPIRED', ['token-0001', 'token-0002']],
])('gives NOT_CONNECTED for %s', async (reason, tokens) => {
  const { run, server, names } = await startTools({}, { upstream: { tokens } })
  server.controls.intercept = () => new Response(null, { status: 401 })
  await expect(run('echo')).rejects.toMatchObject({
    code: 'NOT_CONNECTED',
    details: { integration: 'docs', reason },
  })
  expect(await names()).toEqual([])
})
