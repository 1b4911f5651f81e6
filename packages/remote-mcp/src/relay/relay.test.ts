import { constants, createGzip, deflateSync, gzipSync } from 'node:zlib'
import { startService } from '@workbench/fixtures/http'
import { expect, test } from 'vitest'
import { call, startRelay } from '../../test/relay.ts'

const tokens = ['first-token-0001', 'second-token-0002']
const challenge = (status, value) => (_, response) =>
  response.writeHead(status, { 'www-authenticate': value }).end('secret challenge')
const unauthorized = challenge(401, 'Bearer resource_metadata="https://docs.example/meta"')

test('passes bodies and MCP headers, and swaps the credentials', async () => {
  const reply = '{ "result" : 12345678901234567890 }'
  const { server, post } = await startRelay(
    (_, response) =>
      response
        .writeHead(403, { 'set-cookie': 'a=1', 'www-authenticate': 'Basic', 'mcp-extra': 'back' })
        .end(reply),
    { tokens, headers: { 'X-Team': 'blue', Authorization: 'replaced' } },
  )
  const body = '{ "id" : 1.0, "method":"ping" }'
  const passed = { 'mcp-param-region': 'eu', 'last-event-id': '4', accept: 'text/event-stream' }
  const response = await post(body, {
    ...passed,
    authorization: 'Bearer wbk_agent',
    'x-workbench-api-key': 'wbk_agent',
    'x-team': 'red',
    'x-forwarded-for': '192.0.2.1',
    cookie: 'session=1',
  })

  const [{ headers, body: received }] = server.requests
  const { host, connection, 'content-length': length, ...rest } = headers
  expect(received).toBe(body)
  expect(rest).toEqual({
    ...passed,
    authorization: `Bearer ${tokens[0]}`,
    'x-team': 'blue',
    'content-type': 'application/json',
    'accept-encoding': 'identity',
    'user-agent': 'workbench',
  })
  expect([response.status, await response.text()]).toEqual([403, reply])
  const back = ['mcp-extra', 'set-cookie', 'www-authenticate'].map((it) => response.headers.get(it))
  expect(back).toEqual(['back', null, null])
})

test('renews a refused token once, and masks both in the reply', async () => {
  const { post, upstream } = await startRelay(
    (request, response) => {
      if (request.headers.authorization.endsWith(tokens[0])) return unauthorized(request, response)
      response.setHeader('mcp-echo', request.headers.authorization)
      return { tokens, key: request.headers['x-key'] }
    },
    { tokens, headers: { 'x-key': 'header-secret' } },
  )
  const response = await post(call('look'))
  expect(await response.json()).toEqual({ tokens: ['[redacted]', '[redacted]'], key: '[redacted]' })
  expect(response.headers.get('mcp-echo')).toBe('Bearer [redacted]')
  expect(upstream.state.seen.map(({ kind }) => kind)).toEqual(['challenged', 'answered'])
})

test.each([403, 404, 502])('a %i does not count as the server working', async (status) => {
  const { post, upstream } = await startRelay((_, response) => response.writeHead(status).end())
  expect((await post(call('look'))).status).toBe(status)
  expect(upstream.state.seen).toEqual(status === 403 ? [] : [{ kind: 'failed' }])
})

test('sends an event at once, and masks a token that is cut across two writes', async () => {
  let stream
  const { post } = await startRelay(
    (_, response) => {
      stream = response.writeHead(200, { 'content-type': 'text/event-stream' })
      stream.write('data: 1\n\ndata: first-tok')
    },
    { tokens },
  )
  const reader = (await post(call('look'))).body.pipeThrough(new TextDecoderStream()).getReader()
  expect((await reader.read()).value).toBe('data: 1\n\n')
  stream.end('en-0001\n\n')
  expect((await reader.read()).value).toBe('data: [redacted]\n\n')
})

test('masks a token in a reply that nests too deeply to be rewritten', async () => {
  const nested = (token) => `{"result":${'['.repeat(50_000)}"${token}"${']'.repeat(50_000)}}`
  const { post } = await startRelay((_, response) => response.end(nested(tokens[0])), { tokens })
  expect(await (await post(call('look'))).text()).toBe(nested('[redacted]'))
})

test('marks the sign-in dead when the renewed token is refused too', async () => {
  const { post, server, upstream } = await startRelay(unauthorized, { tokens })
  for (const id of ['a', 0]) {
    const response = await post(call('look', id))
    expect([response.status, response.headers.get('www-authenticate')]).toEqual([200, null])
    expect(await response.json()).toMatchObject({
      id,
      error: {
        message: expect.stringMatching(/Sign in again.*connect\/1/),
        data: { error: 'EXPIRED', url: 'https://workbench.example/connect/1' },
      },
    })
  }
  expect(server.requests).toHaveLength(2)
  expect(upstream.state.rejected).toEqual([tokens[1]])
})

test.each([
  ['NOT_SIGNED_IN', unauthorized, {}],
  ['NO_REGISTRATION', unauthorized, { linkError: 'NO_REGISTRATION' }],
  ['CLIENT_REFUSED', unauthorized, { linkError: 'CLIENT_REFUSED' }],
  ['INSUFFICIENT_SCOPE', challenge(403, 'Bearer error="insufficient_scope"'), { tokens }],
])('answers %s to each request of a batch, and 403 to a stream', async (code, answer, options) => {
  const { post, url } = await startRelay(answer, options)
  const replies = await (await post([call('a', 1), { method: 'note' }, call('b', 2)])).json()
  expect(replies.map(({ id, error }) => `${id} ${error.data.error}`)).toEqual([
    `1 ${code}`,
    `2 ${code}`,
  ])
  expect((await fetch(url)).status).toBe(403)
})

test('follows no redirect to another origin', async () => {
  const elsewhere = await startService(() => ({}))
  const redirect = (_, response) => response.writeHead(307, { location: elsewhere.url }).end()
  const { post } = await startRelay(redirect, { tokens })
  const { error } = await (await post(call('look'))).json()
  expect(error.data.error).toBe('REDIRECT_REFUSED')
  expect(elsewhere.requests).toEqual([])
  await elsewhere.close()
})

const answerWith = (text) => JSON.stringify({ jsonrpc: '2.0', id: 7, result: { text } })
const encoded =
  (coding, bytes, type = 'application/json') =>
  (_, response) =>
    response.writeHead(200, { 'content-encoding': coding, 'content-type': type }).end(bytes)

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['utf-8', Buffer.from],
])('masks a token in a reply that is labelled %s', async (coding, pack) => {
  const { post } = await startRelay(encoded(coding, pack(answerWith(tokens[0]))), { tokens })
  expect((await (await post(call('look'))).json()).result.text).toBe('[redacted]')
})

test('refuses a compression that it cannot undo, which could hide a token', async () => {
  const { post } = await startRelay(encoded('zstd', answerWith(tokens[0])), { tokens })
  expect((await (await post(call('look'))).json()).error.message).toMatch(/compressed/)
})

test('passes on each event of a gzip stream as it comes, and closes it with the agent', async () => {
  let closed
  const { post } = await startRelay(
    (_, response) => {
      const gzip = createGzip({ flush: constants.Z_SYNC_FLUSH })
      const headers = { 'content-encoding': 'gzip', 'content-type': 'text/event-stream' }
      gzip.pipe(response.writeHead(200, headers))
      gzip.write(`data: ${answerWith(tokens[0])}\n\n`)
      closed = new Promise((resolve) => response.on('close', resolve))
    },
    { tokens },
  )
  const reader = (await post(call('look'))).body.getReader()
  expect(Buffer.from((await reader.read()).value).toString()).toContain('"text":"[redacted]"')
  await reader.cancel()
  await closed
})

test('cuts off a compression bomb', async () => {
  const bomb = Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(2 ** 20, ' '))))
  const { post } = await startRelay(encoded('gzip, gzip', gzipSync(bomb)))
  let bytes = 0
  const read = async () => {
    for await (const chunk of (await post(call('look'))).body) bytes += chunk.length
  }
  await expect(read()).rejects.toThrow()
  expect(bytes).toBeLessThan(40 * 2 ** 20)
})

test('says that a server is unreachable, and cuts a reply that the server cut', async () => {
  const dropped = await startRelay((_, response) => response.destroy())
  const { error } = await (await dropped.post(call('look'))).json()
  expect(error.data.error).toBe('UPSTREAM_UNREACHABLE')
  expect(dropped.upstream.state.seen).toMatchObject([{ kind: 'unreachable' }])

  let stream
  const cut = await startRelay((_, response) => {
    stream = response
    response.write('{"half":')
  })
  const response = await cut.post(call('look'))
  stream.destroy()
  await expect(response.text()).rejects.toThrow()
})
