import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { createServer } from 'node:net'
import { text } from 'node:stream/consumers'
import { createOutboundProxy, parseProxyUrl } from '@workbench/egress'
import { startConnectProxy } from '@workbench/fixtures/connect-proxy'
import { startService } from '@workbench/fixtures/http'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createInternet, fetchEach, PUBLIC_ADDRESS } from '../../test/stand-in.ts'
import { cannotConfine, createWorld } from '../../test/world.ts'
import { portsFor } from './ports.ts'

describe.skipIf(cannotConfine)('a confined command', () => {
  test('reaches its listed hosts with no proxy, and no query for another leaves', async () => {
    const world = await createInternet()
    const allowed = [
      'https://api.test',
      'http://sub.api.test',
      'http://db.test:7000',
      'http://10.0.0.7:7001',
    ]
    const others = [
      'https://public.test',
      'http://stolen-data.evil.test',
      'http://db.test',
      'http://10.0.0.8:7001',
    ]
    const allowHosts = ['api.test', 'db.test:7000', '10.0.0.7:7001']
    expect(await world.node(fetchEach, [...allowed, ...others], { allowHosts })).toEqual([
      ...allowed.map(() => 'hello'),
      ...others.map(() => 'failed'),
    ])
    expect(world.lookedUp.sort()).toEqual(['api.test', 'db.test', 'sub.api.test'])
    expect(world.refused.map((line) => line.split(' ')[0]).sort()).toEqual([
      '10.0.0.8:7001',
      'db.test:80',
      'public.test',
      'stolen-data.evil.test',
    ])
  })

  test('reaches public addresses and EGRESS_ALLOW_HOSTS if none is listed', async () => {
    const world = await createInternet(undefined, { allowHosts: ['wiki.test', 'localhost:7002'] })
    const allowed = [
      'https://public.test',
      `http://${PUBLIC_ADDRESS}`,
      'http://wiki.test',
      'http://localhost:7002',
    ]
    const others = ['https://api.test', 'http://10.0.0.5', 'http://localhost', 'http://[::1]']
    expect(await world.node(fetchEach, [...allowed, ...others])).toEqual([
      ...allowed.map(() => 'hello'),
      ...others.map(() => 'failed'),
    ])
    expect(world.dialled).toHaveLength(allowed.length)
    expect(world.refused).toContainEqual(expect.stringMatching(/^api.test:443 It is not a public/))
    expect(
      await world.node(fetchEach, ['https://public.test', 'https://api.test'], {
        allowHosts: ['*', 'api.test'],
      }),
    ).toEqual(['hello', 'hello'])
  })

  test('speaks plain TCP to a listed port of this machine, and not to another', async () => {
    const world = createWorld()
    const greeter = createServer({ allowHalfOpen: true }, async (socket) => {
      socket.write('welcome ')
      let heard = ''
      socket.on('data', (chunk) => (heard += chunk)).on('end', () => socket.end(heard))
    })
    await once(greeter.listen(0, '127.0.0.1'), 'listening')
    const unlisted = await startService(() => 'reached')
    onTestFinished(() => Promise.all([greeter.close(), unlisted.close()]))
    const { port } = greeter.address()

    const talk = async ({ port, url }) => {
      const socket = require('node:net').connect(port, 'localhost')
      socket.once('readable', () => socket.end('and goodbye'))
      const other = await fetch(url).then(
        (reply) => reply.json(),
        () => 'failed',
      )
      return [await require('node:stream/consumers').text(socket), other]
    }
    const input = { port, url: unlisted.url }
    const allowHosts = [`127.0.0.1:${port}`]
    expect(await world.node(talk, input, { allowHosts })).toEqual(['welcome and goodbye', 'failed'])
    expect(world.refused).toEqual([expect.stringContaining(`127.0.0.1:${unlisted.port} It is not`)])
    expect(await world.node(talk, input, { allowHosts, confined: false })).toEqual([
      'welcome and goodbye',
      'reached',
    ])
  })

  test('reaches any port of a listed host by the proxy, and no other site at its address', async () => {
    const world = await createInternet()
    const script = `get() { curl -s -o /dev/null -w '%{http_code} ' "$@"; }; port=7003
      get https://api.test; get http://api.test:$port; get -p http://api.test:$port
      get https://other.test; get http://other.test; get -H 'Host: other.test' http://api.test
      get --connect-to ::api.test: https://other.test; get --noproxy '*' -H 'Host: other.test' http://api.test`
    expect(await world.sh(script, { allowHosts: ['api.test'] })).toBe(
      '200 200 200 000 403 403 000 403',
    )
    expect(world.refused).toContain('api.test:443 The TLS handshake names another site.')
    expect(world.requests).toHaveLength(3)
  })

  test('keeps a connection to a host for the next request, unless the host closes it', async () => {
    const ports = []
    const world = await createInternet(({ url, body }, response) => {
      const { socket } = response
      ports.push(socket.remotePort)
      response.end(body, () => url === '/close' && socket.end())
    })
    const work = async (paths) => {
      const lengths = []
      for (const path of paths) {
        const reply = await fetch(`http://api.test${path}`, {
          method: 'PUT',
          body: 'x'.repeat(1e6),
        })
        lengths.push((await reply.text()).length)
        await new Promise((resolve) => setTimeout(resolve, 100))
      }
      return lengths
    }
    expect(await world.node(work, ['/', '/close', '/'], { allowHosts: ['api.test'] })).toEqual([
      1e6, 1e6, 1e6,
    ])
    expect(new Set(ports).size).toBe(2)
  })

  test('upgrades a plain connection, as for a WebSocket', async () => {
    const world = await createInternet()
    world.server.on('upgrade', (_request, socket) => {
      socket.write('HTTP/1.1 101 OK\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\nearly ')
      socket.pipe(socket)
    })
    const talk = async () => {
      const request = require('node:http').get('http://api.test', {
        headers: { connection: 'upgrade', upgrade: 'echo' },
      })
      const [, socket, early] = await require('node:events').once(request, 'upgrade')
      return early + (await require('node:stream/consumers').text(socket.end('late')))
    }
    expect(await world.node(talk, null, { allowHosts: ['api.test'] })).toBe('early late')
  })

  test("goes through workbench's outbound proxy", async () => {
    const service = await startService(() => 'by proxy')
    const outbound = await startConnectProxy({ to: service.port })
    onTestFinished(() => Promise.all([outbound.close(), service.close()]))
    const proxy = createOutboundProxy({ http: parseProxyUrl(outbound.address) })
    const world = await createInternet(undefined, { proxy })
    expect(await world.node(fetchEach, ['http://public.test', 'http://api.test'])).toEqual([
      '"by proxy"',
      'failed',
    ])
    expect(outbound.targets).toEqual([`${PUBLIC_ADDRESS}:80`])
  })

  test("holds a bounded number of workbench's sockets, and none once it has ended", async () => {
    const world = await createInternet()
    const descriptors = () => readdirSync('/proc/self/fd').length
    await world.sh(':')
    const before = descriptors()
    const script = `for (let i = 0; i < 400; i++) require('net').connect(7004, 'api.test').on('error', () => {}).resume()
      for (const junk of ['', 'x', 'x'.repeat(600)]) require('dgram').createSocket('udp4').send(junk, 53, '127.0.0.53')
      process.stdin.resume().on('end', process.exit)`
    const child = await world.start({
      command: 'node',
      args: ['-e', script],
      allowHosts: ['api.test:7004'],
    })
    await expect
      .poll(() => world.refused)
      .toEqual(['api.test:7004 The server has 128 connections open already.'])
    await expect.poll(() => world.dialled.length).toBe(128)
    const errors = text(child.stderr)
    await child.stop()
    expect(await errors).toBe('')
    await expect.poll(descriptors).toBeLessThanOrEqual(before)
  })
})

test("the ports in a command's settings are listened on, unless they are its own", () => {
  const settings = Object.entries({
    DATABASE_URL: 'postgres://ann:1234@db.test:6543/shop',
    PGHOST: 'db.test',
    PGPORT: '6544',
    '--dsn': 'host=db.test port=6545',
    PORT: '3000',
    DASHBOARD_PORT: '3001',
    REDIRECT_URI: 'http://localhost:3002/done',
    '--listen': '127.0.0.1:3003',
  })
  expect(portsFor(['db.test:7000'], false, settings)).toEqual([80, 443, 7000, 6543, 6544, 6545])
  expect(portsFor(['db.test'], false, [])).toContain(5432)
})
