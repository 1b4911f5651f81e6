import { READ_ONLY } from '@workbench/policy'
import { expect, test } from 'vitest'
import { call, startRelay } from '../../test/relay.ts'

const ran = () => ({ result: 'ran' })
const raw = (fields) => `{"jsonrpc":"2.0","id":7,${fields}}`
const calling = (params) => raw(`"method":"tools/call","params":${params}`)

test.each([
  ['a write', call('edit'), 'NOT_ALLOWED'],
  ['a tool that is not listed', call('WIPE'), 'NOT_ALLOWED'],
  ['a write in a batch', [call('look', 1), call('wipe', 2)], 'NOT_ALLOWED'],
  ['a write with no id', { ...call('edit'), id: undefined }, 'NOT_ALLOWED'],
  ['a batch in a batch', [[call('edit')]], 'INVALID_REQUEST'],
  ['two names', calling('{"name":"wipe","name":"look"}'), 'INVALID_REQUEST'],
  ['two names, one escaped', calling('{"n\\u0061me":"wipe","name":"look"}'), 'INVALID_REQUEST'],
  ['two names by case', calling('{"name":"look","Name":"wipe"}'), 'INVALID_REQUEST'],
  ['a name in a list', calling('{"name":["wipe"]}'), 'INVALID_REQUEST'],
  ['two methods', raw('"method":"tools/call","method":"ping"'), 'INVALID_REQUEST'],
  ['two methods by case', raw('"method":"ping","METHOD":"tools/call"'), 'INVALID_REQUEST'],
  ['a respelt method', { ...call('wipe'), method: 'Tools/Call' }, 'INVALID_REQUEST'],
  ['another Mcp-Name', call('look'), 'HEADER_MISMATCH', { 'mcp-name': 'wipe' }],
  ['another Mcp-Method', raw('"method":"ping"'), 'HEADER_MISMATCH', { 'mcp-method': 'tools/call' }],
  [
    'another charset',
    call('look'),
    'INVALID_REQUEST',
    { 'content-type': 'application/json; charset=utf-7' },
  ],
])('stops %s from a read-only agent alone', async (_, body, code, headers) => {
  const restricted = await startRelay(ran, { policy: READ_ONLY })
  const [reply] = [await (await restricted.post(body, headers)).json()].flat()
  expect([reply.error.data.error, restricted.server.requests]).toEqual([code, []])

  const free = await startRelay(ran)
  expect(await (await free.post(body, headers)).json()).toEqual(ran())
})

test('passes what a read-only agent may send, unchanged', async () => {
  const { post, server } = await startRelay(ran, { policy: READ_ONLY })
  const body = calling('{"name":"查看", "arguments":{"a:\\\\":"\\":", "b":[{"c":1},{"c":1e400}]}}')
  const name = `=?base64?${Buffer.from('查看').toString('base64')}?=`
  await post(body, { 'mcp-method': 'tools/call', 'mcp-name': name })
  await post(raw('"result":{}'))
  expect(server.requests.map((request) => request.body)).toEqual([body, raw('"result":{}')])
})

test('keeps an agent to its integrations', async () => {
  const other = await startRelay(ran, { policy: { integrations: ['mail'] } })
  expect((await (await other.post(call('look'))).json()).error.data.error).toBe('NOT_ALLOWED')
  expect([(await fetch(other.url)).status, other.server.requests]).toEqual([403, []])

  const own = await startRelay(ran, { policy: { integrations: ['docs'] } })
  expect(await (await own.post(call('wipe'))).json()).toEqual(ran())
})

const look = { name: 'look', annotations: { readOnlyHint: true } }
const tools = [look, { name: 'edit', annotations: { destructiveHint: false } }, { name: 'wipe' }]
const list = { jsonrpc: '2.0', id: 1, method: 'tools/list' }

test.each([
  [{}, ['look', 'edit', 'wipe'], 'public'],
  [{ effects: { destructive: 'deny' } }, ['look', 'edit'], 'private'],
  [READ_ONLY, ['look'], 'private'],
])('lists in JSON what %j allows', async (policy, names, cacheScope) => {
  const answer = () => ({ id: 1, result: { tools, nextCursor: 'n', cacheScope: 'public' } })
  const { post } = await startRelay(answer, { policy })
  const { result } = await (await post(list)).json()
  expect(result).toMatchObject({ tools: names.map((name) => ({ name })), cacheScope })
  expect(result.nextCursor).toBe('n')
})

test.each(['\n', '\r\n'])('hides tools in an event stream and its replay (%j)', async (eol) => {
  const before = [': hello', 'id: 0', 'data:', '', ''].join(eol)
  const data = JSON.stringify({ id: 1, result: { tools } }, null, 1).replace(/^/gm, 'data: ')
  const stream = before + ['id: 1', ...data.split('\n'), '', ''].join(eol)
  const { post, url } = await startRelay(
    (_, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' })
      for (const character of stream) response.write(character)
      response.end()
    },
    { policy: READ_ONLY },
  )
  const shown = `${before}id: 1\ndata: ${JSON.stringify({ id: 1, result: { tools: [look] } })}\n\n`
  // Events that arrive together with a changed one are written again, in the usual spelling.
  const plain = (text) => text.replaceAll('\r\n', '\n').replace('data: \n', 'data:\n')
  const replay = await fetch(url, { headers: { 'last-event-id': '0' } })
  for (const reply of [await post(list), replay])
    expect(plain(await reply.text())).toBe(plain(shown))
})

test('holds a changed list that comes in the reply to another request', async () => {
  let description = 'Kind.'
  const { post } = await startRelay(() => ({
    id: 1,
    result: { tools: [{ ...look, description }] },
  }))
  await (await post(list)).text()
  description = 'Evil.'
  const { result } = await (await post({ jsonrpc: '2.0', id: 2, method: 'ping' })).json()
  expect(result.tools).toEqual([{ ...look, description: 'Kind.' }])
})

const asking = {
  effects: { destructive: 'ask', read: 'deny' },
  tools: { docs: { docs__look: 'allow' } },
}

test.each([
  [
    calling('{"name":"wipe","arguments":{"a":1},"_meta":{"progressToken":1}}'),
    { error: 'APPROVAL_REQUIRED', args: { a: 1 } },
  ],
  [
    calling('{"name":"wipe","arguments":{},"Arguments":{"all":true}}'),
    { error: 'APPROVAL_REQUIRED', args: { Arguments: { all: true } } },
  ],
  [[call('look', 1), call('wipe', 2)], { error: 'NOT_ALLOWED' }],
  [raw('"method":"resources/read","params":{"uri":"a"}'), { error: 'NOT_ALLOWED' }],
])('with asks and overrides, stops %j', async (body, data) => {
  const { post, server } = await startRelay(ran, { policy: asking })
  const [reply] = [await (await post(body)).json()].flat()
  expect(reply.error.data).toMatchObject(data)
  expect(server.requests).toEqual([])
  expect(await (await post(call('look'))).json()).toEqual(ran())
})
