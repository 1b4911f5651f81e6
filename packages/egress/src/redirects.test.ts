import { expect, test } from 'vitest'
import { egressFor, failureOf, redirector, serve, via } from '../test/services.ts'
import { followRedirects } from './index.ts'

const following = () => followRedirects(egressFor().trusted)

test.each([301, 302, 303, 307, 308])('%i changes a request as it does in fetch', async (status) => {
  const service = await serve(redirector)
  async function outcome(send, method) {
    const { url, redirected } = await send(via(service, '/end', status), { method, body: 'a' })
    const last = service.requests.at(-1)
    return [url, redirected, last.method, last.body, last.headers['content-type']]
  }
  for (const method of ['POST', 'PUT']) {
    expect(await outcome(following(), method)).toEqual(await outcome(fetch, method))
  }
})

test('follows five redirects and refuses a sixth', async () => {
  const service = await serve(redirector)
  const chain = (length) => (length ? via(service, chain(length - 1)) : service.url)
  expect((await following()(chain(5))).status).toBe(200)
  expect((await failureOf(following()(chain(6)))).code).toBe('TOO_MANY_REDIRECTS')
})

test('Authorization and Cookie stay on their origin', async () => {
  const [home, away] = [await serve(redirector), await serve(redirector)]
  const headers = { authorization: 'a', cookie: 'b=1', 'x-other': 'c' }
  await following()(via(home, via(home, via(away, home.url))), { headers })
  expect(home.requests[1].headers).toMatchObject(headers)
  for (const { headers } of [away.requests[0], home.requests[2]]) {
    expect([headers.authorization, headers.cookie, headers['x-other']]).toEqual([
      undefined,
      undefined,
      'c',
    ])
  }
})

test('manual returns the redirect', async () => {
  const url = via(await serve(redirector), '/end')
  expect((await following()(url, { redirect: 'manual' })).status).toBe(302)
})

test.each([
  ['/end', { redirect: 'error' }],
  ['data:,a', {}],
  ['http://', {}],
  ['/end', { method: 'PUT', body: new Blob(['a']).stream() }],
])('refuses a redirect to %s with %o', async (to, init) => {
  const service = await serve(redirector)
  expect((await failureOf(following()(via(service, to, 307), init))).code).toBe('REDIRECT_REFUSED')
  expect(service.requests).toHaveLength(1)
})

test('reads an unescaped Location as UTF-8', async () => {
  const service = await serve(redirector)
  await following()(via(service, Buffer.from('/é').toString('latin1')))
  expect(service.requests[1].url).toBe('/%C3%A9')
})
