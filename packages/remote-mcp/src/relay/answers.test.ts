import { expect, test } from 'vitest'
import { findAnswers } from './answers.ts'

const odd = 'a \\" \\\\" }]{[ é😀 \\'
const messages = [
  { method: 'notifications/message', params: { error: odd, result: { isError: true } } },
  { result: { content: [{ text: odd, isError: true }], note: odd.repeat(30) }, id: odd },
  { result: { content: [[odd]], isError: true, _meta: {} }, id: 2 },
  { id: 3, error: { message: odd.repeat(30) } },
]
const asEvent = (message) => {
  const lines = JSON.stringify(message, null, 1).split('\n')
  return `: a "comment {\r\nid: {"\r\n${lines.map((line) => `data: ${line}\r\n`).join('')}\r\n`
}

test.each([
  ['a batch', false, JSON.stringify(messages)],
  ['events of several lines', true, messages.map(asEvent).join('')],
])('finds the same answers in %s, however it is cut', (_, isEventStream, text) => {
  const bytes = Buffer.from(text)
  for (const size of [1, 2, 3, 5, 7, 64, 300, bytes.length]) {
    const next = findAnswers(isEventStream)
    const found = []
    for (let at = 0; at < bytes.length; at += size)
      found.push(...next(bytes.subarray(at, at + size)))
    expect(found, `in chunks of ${size}`).toEqual([
      { id: odd, failed: false },
      { id: 2, failed: true },
      { id: 3, failed: true },
    ])
  }
})
