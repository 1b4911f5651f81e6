import { Readable } from 'node:stream'
import { createEgress } from '@workbench/egress'
import { startService } from '@workbench/fixtures/http'
import { expect, it, onTestFinished } from 'vitest'
import { cookieFetch } from '../cookie-fetch.ts'
import { importCookies } from '../import/import-cookies.ts'
import { memoryJar } from '../jar.ts'
import { csrfFetch } from './csrf-fetch.ts'

const FIELD = { from: { field: '_token', page: '/form' }, field: '_token' }
const META = { from: { meta: 'csrf-token', page: '/form' }, header: 'X-CSRF-Token' }
const COOKIE = { from: { cookie: 'XSRF-TOKEN' }, header: 'X-CSRF-Token' }

/** A site that takes a write only with its current token, which its pages give in all three ways. */
async function setUp(...csrf) {
  const state = { token: 'a+b/c=&1', loads: 0 }
  const service = await startService(async ({ method, url, headers, body }, response) => {
    if (url === '/') return response.writeHead(302, { location: '/form' }).end()
    if (url === '/form') {
      state.loads++
      const escaped = state.token.replace('&', '&amp;')
      response.setHeader('set-cookie', `XSRF-TOKEN=${encodeURIComponent(state.token)}; Path=/`)
      return response.end(
        `<meta name=csrf-token content="${escaped}"><form><input type=hidden name=_token value='${escaped}'>`,
      )
    }
    const form = await new Response(body, { headers }).formData().catch(() => new FormData())
    const token = headers['x-csrf-token'] ?? form.get('_token')
    if (method !== 'GET' && token !== state.token) response.statusCode = 419
    return { fields: [...form].map(([name, value]) => `${name}=${value.size ?? value}`), token }
  })
  const egress = createEgress()
  onTestFinished(() => Promise.all([egress.close(), service.close()]))

  const origin = `http://localhost:${service.port}`
  const site = { loginUrl: `${origin}/login`, targetDomain: 'localhost', csrf }
  const cookie = { name: 'sid', value: 's1', domain: 'localhost', hostOnly: true }
  const jar = memoryJar(importCookies(site, [cookie]).cookies)
  const plain = cookieFetch({ site, jar, fetch: egress.trusted })
  const http = csrfFetch({ site, jar, fetch: plain })
  return {
    state,
    service,
    origin,
    jar,
    plain,
    http,
    post: (init) => http(`${origin}/save`, { method: 'POST', ...init }),
    writes: () => service.requests.filter(({ method }) => method === 'POST'),
  }
}

it.each([
  ['a field', FIELD],
  ['a meta tag', META],
  ['a cookie that is not there yet', COOKIE],
])('takes a token from %s, once for writes that race', async (_name, rule) => {
  const { post, plain, origin, state, writes } = await setUp(rule)
  expect((await plain(`${origin}/save`, { method: 'POST' })).status).toBe(419)
  expect((await post()).status).toBe(200)
  const replies = await Promise.all([post(), post(), post()])
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200])
  expect(state.loads).toBe(1)
  expect(writes().at(-1).headers).toMatchObject({ origin, referer: `${origin}/` })

  state.token = 'second'
  expect((await post()).status).toBe(200)
  expect(state.loads).toBe(2)
})

const URLENCODED = { 'content-type': 'application/x-www-form-urlencoded' }
const MULTIPART = { 'content-type': 'multipart/form-data; boundary="cut"' }
const parts = (fields) =>
  `${fields.map(([name, value]) => `--cut\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`).join('')}--cut--\r\n`
const query = (fields) => String(new URLSearchParams(fields))
const streamed = (text, headers) => ({
  body: Readable.from(text.match(/.{1,60000}/gs).map((it) => Buffer.from(it))),
  headers: { ...headers, 'content-length': String(Buffer.byteLength(text)) },
})
const BODIES = {
  URLSearchParams: (fields) => ({ body: new URLSearchParams(fields) }),
  'urlencoded text': (fields) => ({ body: query(fields), headers: URLENCODED }),
  'an urlencoded stream': (fields) => streamed(query(fields), URLENCODED),
  FormData(fields) {
    const body = new FormData()
    for (const field of fields) body.append(...field)
    return { body }
  },
  'multipart bytes after a preamble': (fields) => ({
    body: Buffer.from(`\r\n${parts(fields)}`),
    headers: MULTIPART,
  }),
  'a multipart Blob': (fields) => ({
    body: new Blob([parts(fields)], { type: 'multipart/form-data; boundary=cut' }),
  }),
  'a multipart stream': (fields) => streamed(parts(fields), MULTIPART),
}

it.each(Object.keys(BODIES))('adds the field to %s, unless it is there', async (kind) => {
  const { post, state } = await setUp(FIELD)
  const long = 'x'.repeat(1_200_000)
  const given = [
    ['title', 'é & ü'],
    ['long', long],
  ]
  const { fields } = await (await post(BODIES[kind](given))).json()
  expect(fields.map((it) => it.replace(long, '…'))).toEqual([
    `_token=${state.token}`,
    'title=é & ü',
    'long=…',
  ])
  const own = await (await post(BODIES[kind]([given[0], ['_token', 'mine']]))).json()
  expect(own.fields).toEqual(['title=é & ü', '_token=mine'])
})

it("leaves reads, JSON bodies and a handler's own header alone", async () => {
  const { post, http, origin, state, writes } = await setUp({ ...FIELD, header: 'X-CSRF-Token' })
  expect(await (await http(`${origin}/save`)).json()).toMatchObject({ token: null })
  const own = await post({ headers: { 'x-csrf-token': 'mine' } })
  expect([own.status, writes().length, state.loads]).toEqual([419, 1, 0])
  const json = await post({ body: '{"a":1}', headers: { 'content-type': 'application/json' } })
  expect([json.status, writes()[1].body]).toEqual([200, '{"a":1}'])
})

it('copies a cookie to its header on a read too, as a probe sends it', async () => {
  const { plain, origin, state } = await setUp(COOKIE)
  const tokenSent = async (headers) =>
    (await (await plain(`${origin}/list`, { headers })).json()).token
  expect(await tokenSent()).toBe(null)
  await plain(`${origin}/form`)
  expect(await tokenSent()).toBe(state.token)
  expect(await tokenSent({ 'x-csrf-token': 'mine' })).toBe('mine')
})

it('does not use a token with other cookies than it came with', async () => {
  const { post, jar, state, writes } = await setUp(META)
  await post()
  state.token = 'second'
  jar.write([{ ...jar.read()[0], value: 's2' }])
  await post()
  expect(writes().map(({ headers }) => headers['x-csrf-token'])).toEqual(['a+b/c=&1', 'second'])
})

it('gives no token to a subdomain that gets no cookie', async () => {
  const site = { loginUrl: 'https://a.example/', targetDomain: 'a.example', csrf: [META] }
  const jar = memoryJar(importCookies(site, [{ name: 'sid', value: 's1' }]).cookies)
  const fetch = async (_url, { method, headers }) =>
    new Response(
      method === 'POST'
        ? new Headers(headers).get('x-csrf-token')
        : '<meta name=csrf-token content=t1>',
    )
  const http = csrfFetch({ site, jar, fetch })
  const tokenAt = async (url) => (await http(url, { method: 'POST' })).text()
  expect(await tokenAt('https://a.example/save')).toBe('t1')
  expect(await tokenAt('https://uploads.a.example/save')).toBe('')
})

it('sends nothing if the page has no such token', async () => {
  const { post, writes } = await setUp({ ...META, from: { meta: 'other', page: '/form' } })
  await expect(post()).rejects.toThrow('/form has no <meta name="other">')
  expect(writes()).toEqual([])
})
