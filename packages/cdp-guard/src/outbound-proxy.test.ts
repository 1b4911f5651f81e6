import { createOutboundProxy, parseProxyUrl, systemDial } from '@workbench/egress'
import { startConnectProxy } from '@workbench/fixtures/connect-proxy'
import { expect, onTestFinished, test } from 'vitest'
import { startListener } from '../test/world.ts'
import { connectChecked } from './gate.ts'
import { createPolicy, denyOwn } from './index.ts'

async function setUp(trusted) {
  const listener = await startListener()
  const { address, targets, close } = await startConnectProxy({ to: listener.port })
  onTestFinished(() => [close(), listener.close()])
  const dial = (target) => (target.host === '127.0.0.1' ? systemDial(target) : expect.fail())
  const network = {
    dial,
    resolve: async (host) => [
      { 'wiki.corp': '10.0.0.5', 'site.test': '93.184.216.34' }[host] ?? host,
    ],
    never: denyOwn({ urls: ['https://own.test:8443'] }),
    proxy: createOutboundProxy({ https: parseProxyUrl(address), trusted, dial }),
  }
  const reach = (host, port = 443) =>
    connectChecked({ host, port }, createPolicy(), network).then(
      (socket) => socket.destroy() && 'connected',
      (error) => error.details.reason,
    )
  return { reach, targets }
}

test('a proxy gets only addresses that passed the policy', async () => {
  const { reach, targets } = await setUp(false)
  expect([await reach('site.test'), await reach('wiki.corp')]).toEqual(['connected', 'private'])
  expect(targets).toEqual(['93.184.216.34:443'])
})

test("a trusted proxy gets names, but never this server's own", async () => {
  const { reach, targets } = await setUp(true)
  expect(await reach('OWN.test.', 8443)).toBe('own')
  expect(await reach('0xa.0.0.5')).toBe('private')
  expect(await reach('wiki.corp', 8443)).toBe('connected')
  expect(targets).toEqual(['wiki.corp:8443'])
})
