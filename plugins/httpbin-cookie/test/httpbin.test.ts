import { testPlugin } from '@workbench/fixtures/plugin'
import { validateManifest } from '@workbench/plugin-sdk'
import { expect, test } from 'vitest'
import manifest from '../manifest.ts'
import { getCookies, getHeaders, setCookie } from '../tools/index.ts'

const httpbin = testPlugin(manifest)
const redirect = () => new Response(null, { status: 302, headers: { location: '/cookies' } })
const unavailable = () => new Response('Service Unavailable', { status: 503 })
const line = ({ method, url }) => `${method} ${url}`

test('the manifest is valid', () => {
  expect(validateManifest(manifest).problems).toEqual([])
})

test('httpbin_get_cookies returns the cookies that the site received', async () => {
  const { result, request } = await httpbin.run(getCookies, {}, { cookies: { session: 'test123' } })
  expect(line(request)).toBe('GET https://httpbin.org/cookies')
  expect(result).toEqual({ cookies: { session: 'test123' } })
})

test('httpbin_get_headers returns the headers that the site received', async () => {
  const headers = { Cookie: 'session=test123', Host: 'httpbin.org' }
  const { result, request } = await httpbin.run(getHeaders, {}, { headers })
  expect(line(request)).toBe('GET https://httpbin.org/headers')
  expect(result).toEqual({ headers })
})

test.each([
  ['theme', 'dark', 'theme=dark'],
  ['theme', '', 'theme='],
  ['a&b', 'c&d=e/f#g+h%20', 'a%26b=c%26d%3De%2Ff%23g%2Bh%2520'],
])('httpbin_set_cookie sets %s to "%s", then reads the cookies', async (name, value, query) => {
  const cookies = { session: 'test123', [name]: value }
  const { result, requests } = await httpbin.run(setCookie, { name, value }, redirect(), {
    cookies,
  })
  expect(requests.map(line)).toEqual([
    `GET https://httpbin.org/cookies/set?${query}`,
    'GET https://httpbin.org/cookies',
  ])
  expect(result).toEqual({ cookies })
})

test.each([
  ['name', ''],
  ['name', 'a=b'],
  ['name', 'n'.repeat(101)],
  ['value', 'a; Domain=example.com'],
  ['value', 'a\r\nb'],
  ['value', 'café'],
  ['value', 'v'.repeat(1001)],
])('httpbin_set_cookie sends nothing for a bad %s (%#)', async (field, text) => {
  const { error } = await httpbin.fail(setCookie, { name: 'a', value: 'b', [field]: text })
  expect(error).toMatchObject({ code: 'INVALID_ARGS', message: expect.stringContaining(field) })
})

test.each([
  [getCookies, {}],
  [getHeaders, {}],
  [setCookie, { name: 'theme', value: 'dark' }],
])('$name reports an outage', async (tool, args) => {
  const { error } = await httpbin.fail(tool, args, unavailable())
  expect(error).toMatchObject({ code: 'UPSTREAM_ERROR', details: { status: 503 } })
})
