import { expect, it } from 'vitest'
import { siteCookies } from './browser-cookie.ts'
import { secretValues } from './cookie.ts'
import { cookieFetch } from './cookie-fetch.ts'
import { memoryJar } from './jar.ts'

const SITE = { loginUrl: 'https://app.example.com/login', targetDomain: 'app.example.com' }

function setUp(storageToken, token = 'tok/en+1=', origins = undefined) {
  const site = { ...SITE, storageToken }
  const jar = memoryJar(siteCookies(site, [], Date.now(), token))
  const fetch = async (_url, { headers }) =>
    Response.json(Object.fromEntries(headers), { headers: { 'set-cookie': 'auth=cookie' } })
  const http = cookieFetch({ site, jar, fetch, origins })
  return { jar, sentTo: async (url) => (await http(url)).json() }
}

it.each([
  [{}, 'abc', { authorization: 'Bearer abc' }],
  [{}, 'Bearer abc', { authorization: 'Bearer abc' }],
  [{ prefix: 'Token' }, 'abc', { authorization: 'Token abc' }],
  [{ prefix: '' }, 'abc', { authorization: 'abc' }],
  [{ header: 'X-Auth' }, 'abc', { 'x-auth': 'abc' }],
])('with %j, sends %s as %j', async (rule, token, headers) => {
  const { sentTo } = setUp({ key: 'auth', ...rule }, token)
  expect(await sentTo('https://app.example.com/me')).toEqual(headers)
  // A cookie that has the name of the storage key does not take the token's place.
  expect(await sentTo('https://app.example.com/me')).toEqual({ ...headers, cookie: 'auth=cookie' })
})

it.each(['https://app.example.com:8443/', 'https://files.app.example.com/'])(
  'sends no token to %s, and nothing at all where origins are pinned',
  async (url) => {
    expect(await setUp({ key: 'auth' }).sentTo(url)).toEqual({})
    const pinned = setUp({ key: 'auth' }, 'abc', ['https://app.example.com'])
    await expect(pinned.sentTo(url)).rejects.toMatchObject({ code: 'HOST_NOT_ALLOWED' })
    expect(await pinned.sentTo('https://app.example.com/')).toHaveProperty('authorization')
  },
)

it('counts the token as a secret, whatever its key is called', () => {
  expect(secretValues(setUp({ key: 'theme' }, 'plain-words').jar.read())).toEqual(['plain-words'])
})
