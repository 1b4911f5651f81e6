import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { inspect } from 'node:util'
import { freePort } from '@workbench/fixtures/http'
import { expect, test, vi } from 'vitest'
import { egressFor, failureOf, redirector, serve, via } from '../test/services.ts'

/** Whatever address it is given, it connects to the test's own service. */
function dialerTo(service) {
  return vi.fn(async () => {
    const socket = connect(service.port, '127.0.0.1')
    await once(socket, 'connect')
    return socket
  })
}

test.each([
  ['10.0.0.1', 'private'],
  ['169.254.1.1', 'link-local'],
  ['::ffff:127.0.0.1', 'loopback'],
  ['64:ff9b::a00:1', 'private'],
])('a name at %s is refused before dialling, unless trusted', async (address, reason) => {
  const dial = dialerTo(await serve())
  const egress = egressFor({ resolve: async () => [address], dial })
  expect(await failureOf(egress.publicOnly('http://a.test/'))).toMatchObject({
    code: 'HOST_NOT_ALLOWED',
    details: { host: 'a.test', reason, setting: 'EGRESS_ALLOW_HOSTS' },
  })
  expect(dial).not.toHaveBeenCalled()
  expect((await egress.trusted('http://a.test/')).status).toBe(200)
})

test.each(['10.0.0.1', '0x7f.1', '2130706433', '[::1]', '[::ffff:10.0.0.1]'])(
  'the literal %s is checked without a lookup',
  async (host) => {
    const resolve = vi.fn(async () => ['8.8.8.8'])
    const egress = egressFor({ resolve, dial: dialerTo(await serve()) })
    expect((await failureOf(egress.publicOnly(`http://${host}/`))).code).toBe('HOST_NOT_ALLOWED')
    expect((await egress.trusted(`http://${host}/`)).status).toBe(200)
    expect(resolve).not.toHaveBeenCalled()
  },
)

test('each socket gets one lookup, and dials only the public answers', async () => {
  const service = await serve((_, response) => response.setHeader('connection', 'close').end())
  const dial = dialerTo(service)
  const resolve = vi.fn(async () => ['127.0.0.1']).mockResolvedValueOnce(['10.0.0.1', '8.8.8.8'])
  const { publicOnly } = egressFor({ resolve, dial })
  await (await publicOnly('http://rebind.test/')).text()
  expect(resolve).toHaveBeenCalledOnce()
  expect(service.requests[0].headers.host).toBe('rebind.test')
  expect((await failureOf(publicOnly('http://rebind.test/'))).code).toBe('HOST_NOT_ALLOWED')
  expect(dial.mock.calls).toEqual([[{ host: 'rebind.test', port: 80, addresses: ['8.8.8.8'] }]])
})

test('the real dialer tries the given addresses in turn, with no lookup of its own', async () => {
  const { port } = await serve()
  const stopped = createServer().listen(port, '127.0.0.2')
  await once(stopped, 'listening')
  await once(stopped.close(), 'close')
  const { trusted } = egressFor({ resolve: async () => ['127.0.0.2', '127.0.0.1'] })
  expect((await trusted(`http://a.invalid:${port}/`)).status).toBe(200)
})

test('a socket opened under one rule does not serve another', async () => {
  const service = await serve()
  const url = `http://localhost:${service.port}`
  const egress = egressFor()
  await (await egress.trusted(url)).text()
  await (await egress.publicOr(['localhost'])(url)).text()
  for (const fetch of [egress.publicOnly, egress.publicOr(['localhost:1'])]) {
    expect((await failureOf(fetch(url))).code).toBe('HOST_NOT_ALLOWED')
  }
  expect(service.requests).toHaveLength(2)
  expect((await egressFor({ allowHosts: ['127.0.0.0/8'] }).publicOnly(url)).status).toBe(200)
})

test('publicOr admits a host without its subdomains, and reuses its pool', async () => {
  const egress = egressFor({ resolve: async () => ['10.0.0.1'], dial: dialerTo(await serve()) })
  const fetch = egress.publicOr(['mcp.corp'])
  expect((await fetch('http://mcp.corp')).status).toBe(200)
  expect((await failureOf(fetch('http://db.mcp.corp'))).code).toBe('HOST_NOT_ALLOWED')
  expect(egress.publicOr(['mcp.corp'])).toBe(fetch)
})

test('a redirect is returned, not followed', async () => {
  const service = await serve(redirector)
  const response = await egressFor().trusted(via(service, '/next'), { redirect: 'follow' })
  expect([response.status, service.requests.length]).toEqual([302, 1])
})

test('failures name the host and the cause, and no query or header value', async () => {
  const port = await freePort()
  const headers = { 'x-key': 'SECRET' }
  const garbled = await serve((request, response) => void response.socket.end(request.url))
  const { trusted } = egressFor()
  const refused = await failureOf(trusted(`http://127.0.0.1:${port}/?k=SECRET`, { headers }))
  expect(refused.message).toMatch(new RegExp(`127.0.0.1:${port}.*ECONNREFUSED`))
  const unparsed = await failureOf(trusted(`${garbled.url}/?k=SECRET`, { headers }))
  const nameless = await failureOf(egressFor({ resolve: async () => [] }).trusted('http://a.test'))
  for (const error of [refused, unparsed, nameless]) {
    expect(error.code).toBe('UPSTREAM_UNREACHABLE')
    expect(inspect(error, { depth: 9 })).not.toContain('SECRET')
  }
})

test('an abort ends a request that is still connecting, and it is never sent', async () => {
  const service = await serve()
  const dial = dialerTo(service)
  const abort = new AbortController()
  let answer
  const resolve = vi.fn(() => new Promise((done) => (answer = done)))
  const pending = egressFor({ resolve, dial }).trusted('http://a.test', { signal: abort.signal })
  await expect.poll(() => resolve).toHaveBeenCalled()
  abort.abort('deadline')
  expect(await failureOf(pending)).toBe('deadline')
  answer(['8.8.8.8'])
  await expect.poll(() => dial).toHaveResolved()
  await egressFor().trusted(`${service.url}/later`)
  expect(service.requests.map(({ url }) => url)).toEqual(['/later'])
})

test('close ends streams in flight and refuses new requests', async () => {
  const service = await serve((_, response) => void response.write('a'))
  const egress = egressFor()
  const response = await egress.trusted(service.url, { raw: true })
  await egress.close()
  expect((await failureOf(response.text())).code).toBe('UPSTREAM_UNREACHABLE')
  expect((await failureOf(egress.trusted(service.url))).code).toBe('UPSTREAM_UNREACHABLE')
})
