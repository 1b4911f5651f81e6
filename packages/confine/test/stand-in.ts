import { createServer } from 'node:http'
import { createServer as createHttpsServer } from 'node:https'
import { text } from 'node:stream/consumers'
import { systemDial } from '@workbench/egress'
import { listen } from '@workbench/fixtures/http'
import { onTestFinished } from 'vitest'
import { certificateFor, createWorld } from './world.ts'

/** What `public.test` resolves to. Nothing is sent there, since every dial ends at the stand-in. */
export const PUBLIC_ADDRESS = '93.184.215.14'

/**
 * A world in which every host is one stand-in on loopback, with https on port 443 and http on the
 * others. Only `public.test` has a public address.
 */
export async function createInternet(
  handle = (_request, response) => response.end('hello'),
  egress = {},
) {
  const [lookedUp, dialled, requests] = [[], [], []]
  const world = createWorld({
    environment: { NODE_EXTRA_CA_CERTS: '<root>/api.test.pem' },
    egress: {
      async resolve(host) {
        lookedUp.push(host)
        return [{ 'public.test': PUBLIC_ADDRESS, localhost: '127.0.0.1' }[host] ?? '10.0.0.5']
      },
      dial({ host, port }) {
        dialled.push(`${host}:${port}`)
        const standIn = port === 443 ? secure : plain
        return systemDial({ host: '127.0.0.1', port: standIn.port, addresses: ['127.0.0.1'] })
      },
      ...egress,
    },
  })
  async function record(request, response) {
    const { url, headers } = request
    const seen = { url, headers, body: await text(request).catch(() => '') }
    requests.push(seen)
    handle(seen, response)
  }
  const certificate = certificateFor(world, 'api.test', 'other.test', 'public.test', 'localhost')
  const server = createServer(record)
  const [plain, secure] = await Promise.all([
    listen(server),
    listen(createHttpsServer(certificate, record)),
  ])
  onTestFinished(() => Promise.all([plain.close(), secure.close()]))
  return { ...world, server, plain, secure, lookedUp, dialled, requests }
}

/** For `world.node`. Node 20's fetch ignores proxy settings. */
export const fetchEach = async (urls) => {
  // A fetch never settles if its connection closes while Node is still loading its HTTP parser.
  const own = require('node:http').createServer((_, response) => response.end())
  await new Promise((listening) => own.listen(0, '127.0.0.1', listening))
  await fetch(`http://127.0.0.1:${own.address().port}`)
  return Promise.all(
    urls.map((url) =>
      fetch(url).then(
        (response) => (response.ok ? response.text() : response.status),
        () => 'failed',
      ),
    ),
  )
}
