import { once } from 'node:events'
import { PassThrough } from 'node:stream'
import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { StdioTransport } from './stdio.ts'

function connect() {
  const child = { stdin: new PassThrough(), stdout: new PassThrough() }
  const [messages, faults] = [[], []]
  const transport = new StdioTransport(child, { junk() {}, broken: (it) => faults.push(it) })
  transport.onmessage = (message) => messages.push(message)
  return { ...child, transport, messages, faults }
}

test('a burst of messages lets other work run, and arrives whole and in order', async () => {
  const { stdout, messages } = connect()
  const sent = Array.from({ length: 1000 }, (_, id) => ({ jsonrpc: '2.0', id, method: 'ping' }))
  stdout.end(sent.map((it) => JSON.stringify(it)).join('\n'))
  await setImmediate()
  expect(messages.length).toBeLessThan(100)
  await once(stdout, 'end')
  expect(messages).toEqual(sent)
})

test.each([
  ['is stopped if it does not read the answers', false, ['does not read its standard input']],
  ['goes on if it reads them', true, []],
])('a server that keeps asking %s', async (_, reads, expected) => {
  const { stdin, transport, faults } = connect()
  if (reads) stdin.resume()
  for (let count = 0; count < 20 && faults.length === 0; count++) {
    await transport.send({ jsonrpc: '2.0', id: 'x'.repeat(2 ** 20), result: {} })
    await setImmediate()
  }
  expect(faults).toEqual(expected)
})
