import { parseJson } from '@workbench/common'
import { startService } from '@workbench/fixtures/http'
import { expect, onTestFinished, test, vi } from 'vitest'
import { rpcOf, startNotes } from '../../test/tools.ts'

const SSE = { transport: 'sse' }
const openStream = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' })

test('sends the credentials with the stream and with each message, and posts nothing to /sse', async () => {
  const upstream = { tokens: ['token-12345'], headers: { 'x-key': 'header-secret' } }
  const { run, server, concealed } = await startNotes(SSE, { upstream })
  expect(await run('remember', { note: 'Tromsø ✓' })).toBe('Tromsø ✓')
  const sent = server.requests.map(
    ({ method, url, headers }) =>
      `${method} ${url.split('?')[0]} ${headers.authorization} ${headers['x-key']}`,
  )
  expect([...new Set(sent)]).toEqual([
    'GET /sse Bearer token-12345 header-secret',
    'POST /messages Bearer token-12345 header-secret',
  ])
  expect(concealed()).toEqual(['token-12345', 'header-secret'])
})

test('takes no credential to an endpoint on another origin', async () => {
  const elsewhere = await startService(() => ({}))
  onTestFinished(elsewhere.close)
  const { run, server } = await startNotes(SSE, { upstream: { tokens: ['token-12345'] } })
  server.controls.intercept = (_, response) => {
    openStream(response).write(`event: endpoint\ndata: ${elsewhere.url}/messages\n\n`)
    return true
  }
  await expect(run('recall')).rejects.toMatchObject({ code: 'HOST_NOT_ALLOWED' })
  expect(elsewhere.requests).toEqual([])
})

test('a dropped stream ends its call, which is not sent again, and the next call reconnects', async () => {
  const { run, server } = await startNotes(SSE)
  const hanging = run('hang', { note: 'once' }).catch((error) => error)
  await vi.waitFor(() => expect(server.runs).toEqual(['once']), 20_000)
  server.dropStreams()
  expect(await hanging).toMatchObject({
    code: 'UPSTREAM_UNREACHABLE',
    message: expect.stringContaining('closed its event stream'),
  })
  expect(await run('recall')).toBe('nothing')
  expect(server.runs).toEqual(['once'])
})

test('keeps the digits of long numbers, and reads CRLF, comments and odd tools', async () => {
  const { run, server } = await startNotes(SSE)
  const streams = []
  const results = {
    initialize:
      '{"protocolVersion":"2024-11-05","capabilities":{"tools":{}},"serverInfo":{"name":"a","version":"1"}}',
    'tools/list': '{"tools":[{"name":"odd"},{"inputSchema":7}]}',
    'tools/call': '{"content":[],"structuredContent":{"id":9007199254740993}}',
  }
  server.controls.intercept = (request, response) => {
    if (request.method === 'GET') {
      const at = streams.push(openStream(response)) - 1
      response.write(`: hello\r\n\r\nevent: endpoint\r\ndata: /post?${at}\r\n\r\n`)
      return true
    }
    const { id, method } = rpcOf(request)
    const answer = `data: {"jsonrpc":"2.0","id":${id},"result":${results[method]}}\r\n\r\n`
    if (id !== undefined) streams[request.url.split('?')[1]].write(`data: junk\r\n\r\n${answer}`)
    return response.writeHead(202).end()
  }
  const result = await run('odd', parseJson('{"id":9007199254740995}'))
  expect(String(result.id)).toBe('9007199254740993')
  expect(server.requests.at(-1).body).toContain('"id":9007199254740995')
})
