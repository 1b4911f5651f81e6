import { expect, test } from 'vitest'
import { fetchWithinOrigin } from './redirects.ts'

/** The requests that reach a server whose first answer is this redirect, and the outcome. */
async function follow(from, status, location) {
  const sent = []
  async function fetch(url, { method, body }) {
    sent.push(`${method} ${url} ${body}`)
    return sent.length > 1 ? new Response() : new Response(null, { status, headers: { location } })
  }
  const init = { method: 'POST', body: 'call' }
  const code = await fetchWithinOrigin({ name: 'wiki', fetch }, from, init).then(
    () => 'ok',
    (error) => error.code,
  )
  return [code, ...sent.slice(1)]
}

test.each([
  ['https://a.example/mcp', 307, '/mcp/', 'https://a.example/mcp/'],
  ['https://a.example/mcp', 308, '/v2/mcp', 'https://a.example/v2/mcp'],
  ['https://a.example/mcp/', 301, '/mcp', 'https://a.example/mcp'],
  ['http://a.example/mcp', 301, 'https://a.example/mcp', 'https://a.example/mcp'],
  ['http://a.example/mcp', 302, 'https://a.example/mcp/', 'https://a.example/mcp/'],
  ['https://a.example/mcp', 307, 'http://a.example/mcp/', 'https://a.example/mcp/'],
])('from %s, a %i to %s repeats the request', async (from, status, location, next) => {
  expect(await follow(from, status, location)).toEqual(['ok', `POST ${next} call`])
})

test.each([
  [307, 'https://b.example/mcp'],
  [307, '//b.example/mcp'],
  [307, 'https://sub.a.example/mcp'],
  [307, 'https://a.example:8443/mcp'],
  [307, 'https://user@a.example/mcp'],
  [307, 'ftp://a.example/mcp'],
  [302, '/login'],
  [302, '/mcp?done'],
  [303, '/mcp/'],
])('a %i to %s is refused', async (status, location) => {
  expect(await follow('https://a.example/mcp', status, location)).toEqual(['REDIRECT_REFUSED'])
})

test('a circle of redirects ends', async () => {
  const fetch = async () => new Response(null, { status: 307, headers: { location: '/mcp' } })
  const circle = fetchWithinOrigin({ name: 'wiki', fetch }, 'https://a.example/mcp')
  await expect(circle).rejects.toThrow(/without end/)
})
