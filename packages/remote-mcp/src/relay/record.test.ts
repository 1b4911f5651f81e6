import { describe, expect, test } from 'vitest'
import { call, startRelay } from '../../test/relay.ts'

const event = (message) => `event: message\r\ndata: ${JSON.stringify(message)}\r\n\r\n`
const progress = event({ method: 'notifications/progress', params: { message: 'x'.repeat(999) } })

function asJson(answers, response) {
  const text = JSON.stringify(answers.length > 1 ? answers : answers[0])
  response.writeHead(200, { 'content-length': Buffer.byteLength(text) }).end(text)
}

function asEvents(answers, response) {
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  for (let sent = 0; sent < 300; sent++) response.write(progress)
  for (const part of answers
    .map(event)
    .join('')
    .match(/.{1,7}/gs))
    response.write(part)
  response.end()
}

describe.each([
  ['JSON', asJson],
  ['events after much progress', asEvents],
])('the record of a reply in %s', (_, send) => {
  async function record(body, ...answers) {
    const { post, recorded } = await startRelay((_, response) => send(answers, response))
    await (await post(body)).text()
    await expect.poll(() => recorded).not.toEqual([])
    return recorded
  }

  test.each([
    ['ok', { result: { content: [], isError: false } }],
    ['ok', { result: { structuredContent: { error: 'data', isError: true } } }],
    ['UPSTREAM_ERROR', { result: { content: [], isError: true } }],
    ['UPSTREAM_ERROR', { error: { code: -32602, message: 'No such tool' } }],
  ])('says %s for %j', async (outcome, answer) => {
    expect(await record(call('look'), { id: 7, ...answer })).toEqual([['docs__look', outcome]])
  })

  const long = { type: 'text', text: 'A "quoted" {brace\\'.repeat(4000) }
  test.each([
    ['UPSTREAM_ERROR', 'a long error', { error: { code: -32000, message: long.text } }],
    ['UPSTREAM_ERROR', 'isError first', { result: { isError: true, content: [long] } }],
    ['UPSTREAM_ERROR', 'isError amid', { result: { content: [long], isError: true, _meta: long } }],
    [
      'ok',
      'isError in data',
      { result: { content: [long], structuredContent: { isError: true } } },
    ],
  ])('says %s for %s in over 64 KiB', async (outcome, _, answer) => {
    const recorded = await record(
      [call('look', 'é'), call('edit', 2)],
      { ...answer, id: 'é' },
      { id: 2, result: {} },
    )
    expect(recorded).toEqual([
      ['docs__look', outcome],
      ['docs__edit', 'ok'],
    ])
  })

  test('has each call of a batch, with its own outcome', async () => {
    const batch = [
      call('look', 1),
      call('edit', 2),
      { id: 3, method: 'resources/read', params: { uri: 'file:///private' } },
      { id: 4, method: 'prompts/get', params: { name: 'brief' } },
      { id: 5, method: 'ping' },
    ]
    const answers = batch.map(({ id }) => (id % 2 ? { id, result: {} } : { id, error: {} }))
    expect(await record(batch, ...answers)).toEqual([
      ['docs__look', 'ok'],
      ['docs__edit', 'UPSTREAM_ERROR'],
      ['resources/read', 'ok'],
      ['prompts/get', 'UPSTREAM_ERROR'],
    ])
  })
})
