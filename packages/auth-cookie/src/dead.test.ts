import { gzipSync } from 'node:zlib'
import { createEgress } from '@workbench/egress'
import { startService } from '@workbench/fixtures/http'
import { expect, it, onTestFinished } from 'vitest'
import { cookieFetch } from './cookie-fetch.ts'
import { isDeadResponse } from './dead.ts'
import { memoryJar } from './jar.ts'
import { probeSession } from './probe.ts'

const MARK = 'id="connexion-é"'
const PAGE = `<form ${MARK}>`
const HTML = { 'content-type': 'text/html; charset=utf-8' }

async function setUp(answer) {
  const service = await startService((_request, response) => {
    answer(response.setHeader('set-cookie', 'sid=visitor'))
  })
  const egress = createEgress()
  onTestFinished(() => Promise.all([egress.close(), service.close()]))
  const session = { probe: { path: '/', alive: [200] }, dead: { content: MARK } }
  const site = { loginUrl: service.url, targetDomain: '127.0.0.1', session }
  const options = { site, jar: memoryJar([]), fetch: egress.trusted }
  return { ...options, get: (init) => cookieFetch(options)(service.url, init) }
}

it.each([
  ['a page with the text', HTML, PAGE, true, 'dead'],
  ['a page without it', HTML, '<p>Hello', false, 'alive'],
  ['JSON with the text', { 'content-type': 'application/json' }, PAGE, false, 'dead'],
  ['a page that has it after 2 MiB', HTML, ' '.repeat(2 ** 21) + PAGE, false, 'alive'],
])('judges %s, and leaves it whole', async (_name, headers, body, isDead, state) => {
  const { get, site, jar, fetch } = await setUp((it) => it.writeHead(200, headers).end(body))
  const response = await get()
  expect(isDeadResponse(site, response)).toBe(isDead)
  expect((await response.text()) === body).toBe(true)
  expect(jar.read()).toHaveLength(isDead ? 0 : 1)
  expect(await probeSession({ site, fetch, cookies: [] })).toMatchObject({ state })
})

it('finds the text across chunks, in a page that has not ended', async () => {
  const bytes = Buffer.from(PAGE)
  const { get, site } = await setUp((response) => {
    response.writeHead(200, HTML).write(bytes.subarray(0, 21))
    setTimeout(() => response.write(bytes.subarray(21)), 20)
  })
  expect(isDeadResponse(site, await get())).toBe(true)
})

it('finds the text in a compressed page that is being relayed', async () => {
  const headers = { ...HTML, 'content-encoding': 'gzip' }
  const { get, site } = await setUp((it) => it.writeHead(200, headers).end(gzipSync(PAGE)))
  const response = await get({ raw: true })
  expect(isDeadResponse(site, response)).toBe(true)
  expect(Buffer.from(await response.arrayBuffer())).toEqual(gzipSync(PAGE))
})
