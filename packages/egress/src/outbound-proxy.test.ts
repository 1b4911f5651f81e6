import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:https'
import tls from 'node:tls'
import { inspect } from 'node:util'
import { startConnectProxy } from '@workbench/fixtures/connect-proxy'
import { freePort } from '@workbench/fixtures/http'
import { expect, onTestFinished, test, vi } from 'vitest'
import { egressFor, failureOf, serve } from '../test/services.ts'
import { createOutboundProxy, parseProxyUrl, systemDial } from './index.ts'

const NAMES = {
  'api.test': ['2606:2800::1', '93.184.216.34'],
  'wiki.corp': ['10.0.0.5'],
  'here.test': ['127.0.0.1'],
  localhost: ['127.0.0.1'],
}

/** Every socket ends on loopback, whatever address it was meant for. */
async function setUp({ login, typed = login, refuse, to, scheme = 'http', ...options } = {}) {
  const service = await serve()
  const proxy = await startConnectProxy({ to: to ?? service.port, login, refuse })
  onTestFinished(proxy.close)
  const [lookups, direct] = [[], []]
  const resolve = async (host) => (lookups.push(host) && NAMES[host]) || []
  function dial({ host, port, addresses }) {
    const isProxy = `${host}:${port}` === proxy.address
    if (!isProxy) direct.push(...addresses)
    return systemDial({ host: '127.0.0.1', port: isProxy ? port : service.port, addresses: [] })
  }
  const server = parseProxyUrl(`${typed ? `${typed}@` : ''}${proxy.address}`)
  const outbound = createOutboundProxy({ [scheme]: server, dial, ...options })
  return { ...egressFor({ resolve, proxy: outbound }), service, proxy, lookups, direct }
}

test('asks the proxy for the checked address, and keeps its password from the target', async () => {
  const { publicOnly, proxy, service, direct } = await setUp({
    login: 'ann:p@ss/wörd%',
    typed: 'ann:p@ss%2Fwörd%25',
  })
  expect(await (await publicOnly('http://api.test/a')).json()).toEqual({ ok: true })
  expect([proxy.targets, direct]).toEqual([['93.184.216.34:80'], []])
  expect(service.requests[0].headers.host).toBe('api.test')
  expect(service.requests[0].headers).not.toHaveProperty('proxy-authorization')
})

test('refuses a private address before the proxy hears of it', async () => {
  const { publicOnly, trusted, proxy } = await setUp()
  expect((await failureOf(publicOnly('http://wiki.corp/'))).code).toBe('HOST_NOT_ALLOWED')
  expect(proxy.targets).toEqual([])
  await trusted('http://wiki.corp/')
  expect(proxy.targets).toEqual(['10.0.0.5:80'])
})

test('leaves names to a trusted proxy, and still checks all that it does not get', async () => {
  const { publicOnly, proxy, lookups } = await setUp({ trusted: true, noProxy: ['here.test'] })
  expect((await publicOnly('http://wiki.corp/')).status).toBe(200)
  expect(lookups).toEqual([])
  for (const host of ['10.0.0.5', 'localhost', 'here.test']) {
    expect((await failureOf(publicOnly(`http://${host}/`))).code).toBe('HOST_NOT_ALLOWED')
  }
  expect(proxy.targets).toEqual(['wiki.corp:80'])
})

test.each([
  ['wiki.corp', { noProxy: ['.CORP'] }, true],
  ['wiki.corp', { noProxy: ['wiki.corp:80'] }, true],
  ['wiki.corp', { noProxy: ['10.0.0.0/8'] }, true],
  ['wiki.corp', { noProxy: ['*'] }, true],
  ['wiki.corp', { scheme: 'https' }, true],
  ['here.test', {}, true],
  ['wiki.corp', { noProxy: ['wiki.corp:81', 'iki.corp', '10.1.0.0/16'] }, false],
])('%s with %j goes direct: %s', async (host, options, isDirect) => {
  const { trusted, proxy, direct } = await setUp(options)
  expect((await trusted(`http://${host}/`)).status).toBe(200)
  expect([direct.length, proxy.targets.length]).toEqual(isDirect ? [1, 0] : [0, 1])
})

test('tries the next address when the proxy refuses one', async () => {
  const { publicOnly, proxy } = await setUp({ refuse: ['93.184.216.34:80'] })
  expect((await publicOnly('http://api.test/')).status).toBe(200)
  expect(proxy.targets).toEqual(['93.184.216.34:80', '[2606:2800::1]:80'])
})

test('names what went wrong with the proxy, but never its password', async () => {
  const http = parseProxyUrl(`ann:hunter2@127.0.0.1:${await freePort()}`)
  const cases = {
    PROXY_AUTH_FAILED: { login: 'ann:right', typed: 'ann:hunter2' },
    PROXY_REFUSED: { login: 'ann:hunter2', refuse: ['10.0.0.5:80'] },
    PROXY_UNREACHABLE: { http, dial: systemDial },
  }
  for (const [cause, options] of Object.entries(cases)) {
    const error = await failureOf((await setUp(options)).trusted('http://wiki.corp/'))
    expect(error).toMatchObject({ code: 'UPSTREAM_UNREACHABLE', details: { cause } })
    expect(inspect([error, http], { depth: 9 })).not.toMatch(/hunter2|YW5uOmh1/)
  }
})

test("verifies the target's certificate by name inside the tunnel", async () => {
  const made = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj'
  const pem = execFileSync('openssl', [...made.split(' '), '/CN=api.test'], { stdio: 'pipe' })
  const server = createServer({ key: pem, cert: pem }, (_, response) => response.end('inside'))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const { connect } = tls
  const spy = vi.spyOn(tls, 'connect').mockImplementation((given) => connect({ ...given, ca: pem }))
  onTestFinished(() => spy.mockRestore())

  const { trusted, proxy } = await setUp({ scheme: 'https', to: server.address().port })
  expect(await (await trusted('https://api.test/')).text()).toBe('inside')
  const { details } = await failureOf(trusted('https://wiki.corp/'))
  expect(details.cause).toBe('ERR_TLS_CERT_ALTNAME_INVALID')
  expect(proxy.targets).toEqual(['93.184.216.34:443', '10.0.0.5:443'])
})

test.each(['socks5://ann:hunter2@proxy', 'http://ann:1/hunter2@proxy', 'ann:hunter2#@proxy'])(
  'refuses the proxy %s without repeating it',
  (text) => expect(() => parseProxyUrl(text)).toThrow(/^Expected(?!.*hunter2)/),
)

test.each([
  ['wiki.corp', false, 'HOST_NOT_ALLOWED'],
  ['wiki.corp', true, undefined],
  ['10.0.0.5', true, 'HOST_NOT_ALLOWED'],
  ['api.test', false, undefined],
  ['unknown.test', false, undefined],
])('checkPublic of %s, with a trusted proxy: %s, gives %s', async (host, trusted, code) => {
  const { checkPublic, proxy, direct } = await setUp({ trusted })
  expect(await checkPublic(new URL(`http://${host}/`)).catch((error) => error.code)).toBe(code)
  expect([proxy.targets, direct]).toEqual([[], []])
})
