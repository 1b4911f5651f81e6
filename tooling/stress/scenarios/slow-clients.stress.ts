import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { connect } from 'node:net'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { connectAgent } from '@workbench/fixtures/agent'
import { listen } from '@workbench/fixtures/http'
import { signIn } from '@workbench/fixtures/session'
import { expect, onTestFinished, test } from 'vitest'
import { shopPlugin } from '../src/doors.ts'
import { report, STALL_MS, startCapped } from '../src/harness.ts'

const MEGABYTE = Buffer.alloc(1_000_000, ' ')
const head = (line, ...headers) =>
  [`${line} HTTP/1.1`, 'host: localhost', ...headers, '', ''].join('\r\n')

/** Opens a connection that sends `parts` and then nothing. It reads only once it is resumed. */
async function open({ port }, ...parts) {
  const socket = connect(port, '127.0.0.1').on('error', () => {})
  onTestFinished(() => void socket.destroy())
  await once(socket, 'connect')
  for (const part of parts) socket.write(part)
  return socket
}

test('1,000 strangers who hold back the end of a request are gone in seconds', async () => {
  const server = await startCapped({ capMb: 500, env: { INTERNAL_URL: 'http://127.0.0.1:1' } })
  const targets = [
    '/api/session',
    '/api/keys',
    '/oauth/token',
    '/oauth/register',
    '/oauth/revoke',
    '/internal/call',
    '/j/site/',
    '/j/~upload/x',
    '/mcp',
    '/mcp/docs',
    '/rest/shop',
    '/c/shop/x',
    '/git/x/y',
    '/healthz',
    '/nowhere',
  ]
  const upgrade = ['connection: upgrade', 'upgrade: websocket']
  const requests = targets.flatMap((target) => [
    [head(`POST ${target}`, 'content-length: 1000001'), MEGABYTE],
    [head(`POST ${target}`, 'transfer-encoding: chunked'), 'f4241\r\n', MEGABYTE],
    // Short enough for every route's limit.
    [head(`POST ${target}`, 'content-length: 4000', ...upgrade), MEGABYTE.subarray(0, 3999)],
  ])
  requests.push(
    [head('GET /api/browser/live', ...upgrade), MEGABYTE],
    [head('GET /internal/live', ...upgrade), MEGABYTE],
    [head('GET /api/browser/live', ...upgrade).slice(0, -2)],
    ['GET / HTTP/1.1\r\nx: ', MEGABYTE.subarray(0, 15_000)],
    [],
  )
  const before = server.rssMb()

  const { result, heldMs, longestMs, failed } = await server.beside(async () => {
    const sockets = []
    for (let n = 0; n < 1000; n++)
      sockets.push((await open(server, ...requests[n % requests.length])).resume())
    const began = performance.now()
    await expect.poll(() => sockets.filter(({ destroyed }) => !destroyed).length).toBe(0)
    return performance.now() - began
  })
  const grownMb = server.peakMb() - before
  report({ grownMb, closedAfterMs: result, heldMs, longestMs })
  expect(failed).toBe(0)
  expect(grownMb).toBeLessThan(150)
  expect(server.output()).not.toContain('A request failed')
})

test('strangers who ask for a large public file and never read it', async () => {
  const server = await startCapped({ capMb: 800 })
  const files = [{ path: 'index.html', content: randomBytes(2_400_000).toString('hex') }]
  const body = { tool: 'deploy_jot', args: { name: 'big', access: 'public', files } }
  const deployed = await server.request('POST', '/rest/jots', {
    key: await server.createKey(),
    body,
  })
  expect(deployed.status, deployed.text).toBe(200)

  const { heldMs, longestMs, failed } = await server.beside(async () => {
    const asking = head('GET /j/big/')
    await open(server, asking.repeat(1000))
    await Promise.all(Array.from({ length: 300 }, () => open(server, asking)))
    expect((await server.request('GET', '/j/big/')).text).toBe(files[0].content)
  })
  report({ peakMb: server.peakMb(), heldMs, longestMs })
  expect(failed).toBe(0)
  expect(heldMs).toBeLessThan(STALL_MS)
})

test('a member who never reads replies of 20 MB, nor ends bodies of 15 MB', async () => {
  const plugins = {
    'big/manifest.ts': `export default { name: 'big', version: '1.0.0', auth: { type: 'none' } }`,
    'big/tools/index.ts': `import { z } from 'zod'
      export const get = { name: 'big_get', integration: 'big', description: 'Gets.', effect: 'read',
        inputSchema: z.object({}), handler: () => 'x'.repeat(20e6) }`,
  }
  const server = await startCapped({ capMb: 900, plugins })
  const key = await server.addMember('ana@example.com')
  const post = (length) =>
    head('POST /rest/big', `authorization: Bearer ${key}`, `content-length: ${length}`)
  const call = '{"tool":"big_get"}'

  for (let n = 0; n < 60; n++) await once(await open(server, post(call.length), call), 'readable')
  const body = Buffer.alloc(15e6, ' ')
  for (let n = 0; n < 60; n++) {
    const socket = await open(server, post(body.length + 1))
    await new Promise((sent) => socket.write(body, sent))
  }
  report({ peakMb: server.peakMb() })
  expect((await server.request('POST', '/rest/big', { key, body: call })).body.result).toHaveLength(
    20e6,
  )
})

test('transfers through /c and Git may pause, and one that is not read holds little', async () => {
  const block = Buffer.alloc(1_000_000, 'x')
  const shop = await listen(
    createServer(async (incoming, reply) => {
      if (incoming.method === 'POST') return reply.end(await text(incoming))
      for (let n = 0; n < 50; n++) if (!reply.write(block)) await once(reply, 'drain')
      reply.end()
    }),
  )
  onTestFinished(shop.close)
  const server = await startCapped({ capMb: 400, plugins: shopPlugin(shop.url) })
  const session = await signIn(server)
  await session.mustRequest('POST', '/api/auth/apikey/shop', {
    values: { key: 'k8Jq2mZx7Lw0Tn4R' },
  })
  const { secret } = await session.mustRequest('POST', '/api/keys', {
    policy: { rawAccess: 'write' },
  })
  const agent = await connectAgent(`${server.url}/mcp`, secret)
  onTestFinished(agent.close)
  const { token } = await agent.call('curl_session', { integrations: ['shop'] })
  const { url } = (await agent.run('shop_get_clone_url')).result
  const headers = { authorization: `Bearer ${token}` }
  const replyTo = async (asking) => (await once(asking, 'response'))[0]

  const uploads = [
    request(`${server.url}/c/shop/x`, { method: 'POST', headers }),
    request(`${url}/git-receive-pack`, { method: 'POST' }),
  ]
  const echoes = uploads.map(replyTo)
  for (const upload of uploads) upload.write('begun, ')
  const downloads = await Promise.all([
    replyTo(request(`${url}/info/refs?service=git-upload-pack`).end()),
    ...Array.from({ length: 40 }, () =>
      replyTo(request(`${server.url}/c/shop/x`, { headers }).end()),
    ),
  ])
  // Longer than any other body may pause.
  await sleep(12_000)

  report({ peakMb: server.peakMb() })
  for (const upload of uploads) upload.end('ended')
  for (const echo of echoes) expect(await text(await echo)).toBe('begun, ended')
  for (const download of downloads.splice(0, 2)) expect(await text(download)).toHaveLength(50e6)
  for (const download of downloads) download.destroy()
})
