import { getEventListeners, once } from 'node:events'
import { Readable } from 'node:stream'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { egressFor, failureOf, serve } from '../test/services.ts'

const MEBIBYTE = Buffer.alloc(2 ** 20, 'a')

/** A response that stays open, and the server's end of it. */
async function openStream(init, first = 'first') {
  let upstream
  const service = await serve((_, response) => {
    upstream = response
    response.write(first)
  })
  const response = await egressFor().trusted(service.url, init)
  return { response, upstream, closed: once(upstream, 'close') }
}

function fakeWatchdog() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  onTestFinished(() => vi.useRealTimers())
}

async function turns(count) {
  for (let turn = 0; turn < count; turn++) await nextTurn()
}

test('events arrive as they are sent, and cancelling closes the socket', async () => {
  const { response, upstream, closed } = await openStream({ raw: true })
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader()
  expect((await reader.read()).value).toBe('first')
  upstream.write('second')
  expect((await reader.read()).value).toBe('second')
  await reader.cancel()
  await closed
})

test('100 MiB stream raw, no faster than they are read', async () => {
  let sent = 0
  function* content() {
    for (; sent < 100; sent++) yield MEBIBYTE
  }
  const service = await serve((_, response) => Readable.from(content()).pipe(response))
  const response = await egressFor().trusted(service.url, { raw: true })
  let size = 0
  for await (const chunk of response.body) {
    if (size === 0) {
      await turns(2000)
      expect(sent).toBeLessThan(50)
    }
    size += chunk.length
  }
  expect(size).toBe(100 * 2 ** 20)
})

test('an abort during the body gives its reason and closes the socket', async () => {
  const abort = new AbortController()
  const { response, closed } = await openStream({ signal: abort.signal })
  const reading = response.text()
  abort.abort()
  expect(await failureOf(reading)).toBe(abort.signal.reason)
  await closed
})

test('a finished request leaves no listener on its signal', async () => {
  const { signal } = new AbortController()
  const { response, upstream } = await openStream({ signal })
  expect(getEventListeners(signal, 'abort')).toHaveLength(1)
  upstream.end()
  await response.text()
  expect(getEventListeners(signal, 'abort')).toHaveLength(0)
})

test('a body that breaks while unread fails its reader, not the process', async () => {
  const { response, upstream } = await openStream()
  upstream.destroy()
  await turns(20)
  expect((await failureOf(response.text())).code).toBe('UPSTREAM_UNREACHABLE')
})

test.each([
  ['its length', (size) => `content-length: ${size}\r\nconnection: close`],
  ['the end of the connection', () => 'connection: close'],
])('a body framed by %s is whole when the server closes before it is read', async (_, framing) => {
  for (const size of [65_536, 70_000, 200_000]) {
    const head = `HTTP/1.1 200 OK\r\n${framing(size)}\r\n\r\n`
    const service = await serve((_, { socket }) => void socket.end(head + 'a'.repeat(size)))
    const response = await egressFor().trusted(service.url)
    await turns(20)
    expect((await response.text()).length).toBe(size)
  }
})

test.each([false, true])('a body that nobody reads loses its socket (raw: %s)', async (raw) => {
  fakeWatchdog()
  const { response, closed } = await openStream({ raw })
  vi.advanceTimersByTime(60_000)
  await closed
  expect((await failureOf(response.text())).code).toBe('RESPONSE_ABANDONED')
})

test.each([
  [false, 'RESPONSE_ABANDONED'],
  [true, undefined],
])('a reader that stalls (raw: %s) gets %s', async (raw, code) => {
  fakeWatchdog()
  const { response, upstream } = await openStream({ raw }, MEBIBYTE)
  upstream.end()
  const chunks = response.body.values({ preventCancel: true })
  await chunks.next()
  await chunks.return()
  await turns(20)
  vi.advanceTimersByTime(120_000)
  const error = await response.body.pipeTo(new WritableStream()).catch((error) => error)
  expect(error?.code).toBe(code)
})

test('a body waits for its pace, however long that takes', async () => {
  fakeWatchdog()
  let goOn
  let read = 0
  const turn = new Promise((resolve) => {
    goOn = resolve
  })
  function pace(bytes) {
    read += bytes
    return turn
  }
  const { response, upstream } = await openStream({ pace }, MEBIBYTE)
  upstream.end()
  const text = response.text()
  await turns(20)
  vi.advanceTimersByTime(180_000)
  expect(read).toBeLessThan(MEBIBYTE.length / 2)
  goOn()
  expect([(await text).length, read]).toEqual([MEBIBYTE.length, MEBIBYTE.length])
})

test('a small body that has arrived can be read at any time', async () => {
  fakeWatchdog()
  const response = await egressFor().trusted((await serve()).url)
  await turns(20)
  vi.advanceTimersByTime(600_000)
  expect(await response.json()).toEqual({ ok: true })
})
