import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { expect, onTestFinished, test, vi } from 'vitest'
import { MAX_CONNECTIONS, startProxy } from './proxy.ts'
import { CONNECTED_REPLY, GREETING_REPLY, REFUSED_REPLY } from './socks.ts'

const HANDSHAKE = Buffer.from([5, 1, 0, 5, 1, 0, 3, 1, 0x61, 0, 80])

async function setUp(onConnection) {
  const server = createServer(onConnection)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const dial = vi.fn(async () => connect(server.address().port, '127.0.0.1'))
  const proxy = await startProxy({ connect: dial, onDeath: () => expect.unreachable() })
  onTestFinished(() => {
    proxy.close()
    server.close()
  })
  return { dial, open: () => connect(proxy.port, '127.0.0.1') }
}

test('relays bytes that arrive with the handshake', async () => {
  const { open, dial } = await setUp((socket) => socket.once('data', (data) => socket.end(data)))
  const client = open()
  client.write(Buffer.concat([HANDSHAKE, Buffer.from('early')]))
  expect(await buffer(client)).toEqual(
    Buffer.concat([GREETING_REPLY, CONNECTED_REPLY, Buffer.from('early')]),
  )
  expect(dial).toHaveBeenCalledWith({ host: 'a', port: 80 })
})

test('passes a reset on as a reset', async () => {
  const { open } = await setUp((socket) => socket.once('data', () => socket.resetAndDestroy()))
  const client = open().on('data', (data) => data.includes(CONNECTED_REPLY) && client.write('go'))
  client.write(HANDSHAKE)
  await expect(once(client, 'end')).rejects.toMatchObject({ code: 'ECONNRESET' })
})

test('refuses when the handler fails, and hangs up on what is not SOCKS5', async () => {
  const { open, dial } = await setUp()
  dial.mockRejectedValue(new Error('broken'))
  const [client, stranger] = [open(), open()]
  client.write(HANDSHAKE)
  stranger.write('GET / HTTP/1.1\r\n\r\n')
  expect(await buffer(client)).toEqual(Buffer.concat([GREETING_REPLY, REFUSED_REPLY]))
  expect(await buffer(stranger)).toHaveLength(0)
  expect(dial).toHaveBeenCalledTimes(1)
})

test('drops the connection past its limit', async () => {
  const { open } = await setUp()
  async function greet() {
    const client = open().on('error', () => {})
    client.write(HANDSHAKE.subarray(0, 3))
    return new Promise((done) =>
      client.on('data', () => done('greeted')).on('close', () => done('dropped')),
    )
  }
  for (let count = 0; count < MAX_CONNECTIONS; count++) expect(await greet()).toBe('greeted')
  expect(await greet()).toBe('dropped')
})
