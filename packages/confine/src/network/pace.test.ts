import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { expect, test } from 'vitest'
import { createPace } from './pace.ts'

const SENT = 100_000

/** The most bytes that four sockets gave in one turn of the event loop. */
async function largestTurn(pace) {
  let [inTurn, largest, total] = [0, 0, 0]
  const server = createServer((socket) => {
    pace(socket).on('data', ({ length }) => {
      if (inTurn === 0) setImmediate(() => (inTurn = 0))
      inTurn += length
      total += length
      largest = Math.max(largest, inTurn)
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const send = () => connect(server.address().port, '127.0.0.1').end(Buffer.alloc(SENT)).resume()
  await Promise.all([1, 2, 3, 4].map(() => once(send(), 'close')))
  server.close()
  await expect.poll(() => total).toBe(4 * SENT)
  return largest
}

test("a sandbox's sockets together give one slice for each turn of the event loop", async () => {
  // The count is reset in the same phase as slices are given, so it can span two of them.
  expect(await largestTurn(createPace())).toBeLessThanOrEqual(2 * 8192)
  expect(await largestTurn((socket) => socket)).toBeGreaterThan(2 * 8192)
})
