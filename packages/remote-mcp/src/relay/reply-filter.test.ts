import { MASKED_WARNING } from '@workbench/common'
import { createParser } from 'eventsource-parser'
import { expect, test } from 'vitest'
import { createReplyFilter } from './reply-filter.ts'

const SECRET = 'first-token/0001'
const MIB = 2 ** 20
const SIZES = [1, 2, 3, 5, 7, 11, 64, 300, Infinity]
const filterOf = (options) =>
  createReplyFilter({ isEventStream: true, secrets: [], wantsAnswers: () => true, ...options })

/** `early` is what was sent before the stream ended. */
function run(text, size, options) {
  const filter = filterOf(options)
  const bytes = Buffer.from(text)
  const outputs = []
  for (let at = 0; at < bytes.length; at += size) {
    outputs.push(filter.push(bytes.subarray(at, at + size)))
  }
  const sent = () => Buffer.concat(outputs.flatMap((output) => output.bytes)).toString()
  const early = sent()
  outputs.push(filter.end())
  return { early, sent: sent(), answers: outputs.flatMap((output) => output.answers) }
}

const odd = 'a \\" \\\\" }]{[ é😀 \\'
const messages = [
  { method: 'notifications/message', params: { error: odd, result: { isError: true } } },
  { result: { content: [{ text: odd, isError: true }], note: odd.repeat(30) }, id: odd },
  { result: { content: [[odd]], isError: true, _meta: {} }, id: 2 },
  { id: 3, error: { message: odd.repeat(30) } },
]
const dataLines = (message) =>
  `${JSON.stringify(message, null, 1).replace(/^/gm, 'data: ').replaceAll('\n', '\r\n')}\r\n\r\n`
const asEvent = (message) => `: a "comment {\r\nid: {"\r\n${dataLines(message)}`

test.each([
  ['a batch', false, JSON.stringify(messages)],
  ['events of several lines', true, messages.map(asEvent).join('')],
])('passes %s as sent and finds its answers, however it is cut', (_, isEventStream, text) => {
  for (const size of SIZES) {
    const { sent, answers } = run(text, size, { isEventStream, secrets: [SECRET] })
    expect(sent).toBe(text)
    expect(answers, `in chunks of ${size}`).toEqual([
      { id: odd, failed: false },
      { id: 2, failed: true },
      { id: 3, failed: true },
    ])
  }
})

test.each(['\n', '\r\n', '\r'])('masks an event and keeps the rest, with lines in %j', (eol) => {
  const item = (text) => ({ type: 'text', text })
  const answer = (result) => `{"id":12345678901234567890,"result":${JSON.stringify(result)}}`
  const masked = answer({
    content: [item('é😀 [redacted]'), item(MASKED_WARNING)],
    _meta: { 'workbench/masked': MASKED_WARNING },
  })
  const stream = [
    ': ping\n\nretry: 250\nid: 1\ndata:\n\n',
    `event: message\nid: 2\ndata: ${answer({ content: [item(`é😀 ${SECRET}`)] }).replace('/', '\\/')}\n\n`,
    `id: ${SECRET}\ndata: two\ndata:  lines\n\nid: 4\n\n`,
  ]
    .join('')
    .replaceAll('\n', eol)
  expect(run(stream, 7).sent).toBe(stream)

  for (const size of SIZES) {
    const { early } = run(stream, size, { secrets: [SECRET] })
    const seen = []
    const add = (it) => seen.push(it)
    createParser({ onEvent: add, onComment: add, onRetry: add }).feed(`${early}\n`)
    expect(seen, `in chunks of ${size}`).toEqual([
      'ping',
      250,
      { id: '1', data: '' },
      { id: '2', event: 'message', data: masked },
      { id: '[redacted]', data: 'two\n lines' },
    ])
    expect(early).toMatch(/id: 4[\r\n]{2,4}$/)
  }
})

test.each([
  [true, ': ping\n'],
  [false, ' \n'],
])('sends a keep-alive at once (events: %s)', (isEventStream, text) => {
  expect(run(text, Infinity, { isEventStream, secrets: [SECRET] }).early).toBe(text)
})

test('streams an event that is too long to hold, still masked, and goes on to the next', () => {
  const long = dataLines({
    id: 1,
    result: { content: ['x'.repeat(9 * MIB), SECRET], isError: true },
  })
  const unfinished = long.slice(0, -4)
  const options = { secrets: [SECRET] }
  expect(run(unfinished, 65_536, options).early.length).toBeGreaterThan(9 * MIB)

  const next = dataLines({ id: 2, result: { content: [SECRET] } })
  const { sent, answers } = run(long + next, 61, options)
  expect([sent.includes(SECRET), sent.includes(MASKED_WARNING)]).toEqual([false, true])
  expect(answers).toEqual([
    { id: 1, failed: true },
    { id: 2, failed: false },
  ])
})

test('masks a long event with the warning, and hides its tools', () => {
  const result = { tools: ['look', 'wipe'], content: ['x'.repeat(MIB), SECRET], isError: true }
  const shows = (tool) => (tool === 'wipe' ? undefined : tool)
  const { early, answers } = run(dataLines({ id: 1, result }), 65_536, { secrets: [SECRET], shows })
  expect(JSON.parse(early.slice('data: '.length)).result).toMatchObject({
    tools: ['look'],
    content: [expect.any(String), '[redacted]', { text: MASKED_WARNING }],
  })
  expect(answers).toEqual([{ id: 1, failed: true }])
})

test('under a policy, refuses an event that never ends', () => {
  const endless = `data: ${'x'.repeat(17 * MIB)}`
  expect(() => run(endless, 65_536, { shows: (tool) => tool })).toThrow(/too long/)
})

test.each([true, false])('hides tools after a byte order mark (events: %s)', (isEventStream) => {
  const list = '{"result":{"tools":["look","wipe"]}}'
  const text = `\uFEFF${isEventStream ? `data: ${list}\n\n` : list}`
  const shows = (tool) => (tool === 'wipe' ? undefined : tool)
  expect(run(text, Infinity, { isEventStream }).sent).toContain('wipe')
  expect(run(text, Infinity, { isEventStream, shows }).sent).toContain('["look"]')
})

test('passes a few lines that are no field, and refuses a flood of them', () => {
  expect(run('x\ndata: 1\n\n', Infinity).sent).toBe('x\ndata: 1\n\n')
  expect(() => run('x\n'.repeat(1000), Infinity)).toThrow(/not a valid event stream/)
})
