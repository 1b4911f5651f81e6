import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseMessage, readMessage } from './clip-events.ts'

const MARK = '…@clipped.invalid'

function read(json, chunkBytes = 65_536) {
  const bytes = Buffer.from(json)
  const reader = readMessage()
  for (let at = 0; at < bytes.length; at += chunkBytes) {
    reader.add(bytes.subarray(at, at + chunkBytes))
  }
  const text = reader.end()
  return text && JSON.parse(text)
}
const event = (method, params) => JSON.stringify({ method, params, sessionId: 'S1' })

test('a long string keeps its start, wherever its escapes and the chunks fall', () => {
  const unit = fc.constantFrom('a', 'u', '"', '\\', '\n', '\u0001', '}')
  const piece = fc.string({ unit, minLength: 1 })
  fc.assert(
    fc.property(piece, fc.integer({ min: 1, max: 20_000 }), (part, chunkBytes) => {
      const text = part.repeat(9000)
      const { params, sessionId } = read(event('Log.entryAdded', { text, after: part }), chunkBytes)
      expect([sessionId, params.after, params.text.endsWith(MARK)]).toEqual(['S1', part, true])
      expect(text.startsWith(params.text.slice(0, -MARK.length))).toBe(true)
      expect(JSON.stringify(params.text).length).toBeGreaterThan(8192)
      expect(params.text.length).toBeLessThan(8300)
    }),
  )
})

test('many strings share one limit, and an event of thousands of parts is dropped', () => {
  const logged = (count, value) =>
    read(event('Runtime.consoleAPICalled', { args: Array(count).fill({ value }) }))
  expect(JSON.stringify(logged(100, 'x'.repeat(8000))).length).toBeLessThan(50_000)
  expect(logged(100_000, 1)).toBeUndefined()
})

test('an intercepted request keeps a large body, but not an endless one', () => {
  const kept = (length) =>
    read(event('Fetch.requestPaused', { postData: 'x'.repeat(length) })).params.postData.length
  expect(kept(5e6)).toBe(5e6)
  expect(kept(2e7)).toBeLessThan(9e6)
})

test('replies and screencast frames stay whole', () => {
  const data = 'x'.repeat(1_000_000)
  expect(read(JSON.stringify({ id: 1, result: { data } })).result.data).toBe(data)
  expect(read(event('Page.screencastFrame', { data })).params.data).toBe(data)
})

test('an address that is cut inside its user name does not pass for that host', () => {
  const host = `${'a'.repeat(32 * 1024 - 'https://.bank.example'.length)}.bank.example`
  const { url } = read(
    event('Page.frameNavigated', { url: `https://${host}@evil.example/` }),
  ).params
  expect(new URL(url.slice(0, -MARK.length)).hostname).toBe(host)
  expect(new URL(url).hostname).toBe('clipped.invalid')
})

test('a console message keeps its first 20 values, and another event keeps all of its own', () => {
  const args = Array.from({ length: 400 }, (_, value) => ({ value }))
  const kept = (method) => parseMessage(event(method, { args })).params.args
  expect(kept('Runtime.consoleAPICalled')).toEqual(args.slice(0, 20))
  expect(kept('Runtime.other')).toEqual(args)
})
