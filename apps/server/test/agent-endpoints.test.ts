import { signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, expect, test } from 'vitest'
import {
  authorizeUrl,
  postForm,
  redirectOf,
  register,
  requestPathOf,
  signInByHand,
  statusWith,
} from './agent-steps.ts'

let workbench
let session
let client_id

beforeAll(async () => {
  workbench = await startWorkbench({ env: { TRUST_PROXY: '1' } })
  session = await signIn(workbench)
  client_id = (await register(workbench, { client_name: 'App' })).body.client_id
})
afterAll(() => workbench?.close())

test.each([
  ['localhost', '/mcp'],
  ['localhost', '/mcp/notes'],
  ['localhost', '/mcp?expose=github,slack'],
  ['127.0.0.1', '/mcp'],
  ['127.0.0.1', '/mcp/notes?x=1'],
])('the metadata for %s%s names exactly that URL', async (host, path) => {
  const origin = `http://${host}:${workbench.port}`
  const metadataUrl = `${origin}/.well-known/oauth-protected-resource${path}`
  const challenge = async (headers) =>
    (await fetch(origin + path, { method: 'POST', headers })).headers.get('www-authenticate')
  expect(await challenge()).toBe(`Bearer resource_metadata="${metadataUrl}"`)
  expect(await challenge({ authorization: 'Bearer wba_x' })).toBe(
    `Bearer error="invalid_token", resource_metadata="${metadataUrl}"`,
  )
  expect(await (await fetch(metadataUrl)).json()).toMatchObject({
    resource: origin + path,
    authorization_servers: [workbench.url],
  })
})

test('the root metadata is that of /mcp, and other well-known paths are not found', async () => {
  const get = (path) => workbench.request('GET', `/.well-known/${path}`)
  expect((await get('oauth-protected-resource')).body.resource).toBe(`${workbench.url}/mcp`)
  expect((await get('oauth-protected-resource/api')).status).toBe(404)
  expect((await get('openid-configuration')).status).toBe(404)
})

test('a token for one relay opens nothing else, and no token acts as a person', async () => {
  const tokenFor = async (path) => {
    const fields = { client_id, resource: workbench.url + path }
    return (await signInByHand(workbench, session, fields)).body.access_token
  }
  const [wide, narrow] = [await tokenFor('/mcp'), await tokenFor('/mcp/notes')]
  for (const path of ['/mcp', '/mcp/mail', '/rest/desk', '/api/connections']) {
    expect(await statusWith(workbench, narrow, path), path).toBe(401)
    expect(await statusWith(workbench, wide, path), path).not.toBe(401)
  }
  expect(await statusWith(workbench, narrow, '/mcp/notes')).not.toBe(401)
  const disconnect = await workbench.request('DELETE', '/api/connections/newrelic', { key: wide })
  expect(disconnect.status).toBe(403)
})

test('a page on another origin may call the open endpoints, and not the API', async () => {
  const headers = { origin: 'https://inspector.example', 'access-control-request-headers': 'x-a' }
  const allowed = async (method, path) =>
    (await workbench.request(method, path, { headers })).headers.get('access-control-allow-origin')
  for (const [method, path] of [
    ['GET', '/.well-known/oauth-authorization-server'],
    ['GET', '/.well-known/oauth-protected-resource/mcp'],
    ['POST', '/oauth/register'],
    ['POST', '/oauth/token'],
    ['POST', '/oauth/revoke'],
  ]) {
    expect([await allowed('OPTIONS', path), await allowed(method, path)], path).toEqual(['*', '*'])
  }
  expect(await allowed('GET', '/api/agents')).toBeNull()
})

test("tokens are not cached, and bad requests get OAuth's errors", async () => {
  const { headers } = await signInByHand(workbench, session, { client_id })
  expect(headers.get('cache-control')).toBe('no-store')

  const post = (path, body) => workbench.request('POST', path, { body })
  const token = (fields) => postForm(workbench, '/oauth/token', fields)
  const huge = 'x'.repeat(65 * 1024)
  const cases = [
    [await post('/oauth/register', '{'), 400, 'invalid_client_metadata', 'JSON'],
    [await post('/oauth/register', huge), 413, 'invalid_request', '64 KiB'],
    [await post('/oauth/token', { client_id }), 400, 'invalid_request', 'urlencoded'],
    [await token({ huge }), 413, 'invalid_request', '64 KiB'],
    [await token({ client_id: 'client_0' }), 401, 'invalid_client', 'Register'],
    [await token({ client_id, grant_type: 'password' }), 400, 'unsupported_grant_type', 'refresh'],
  ]
  for (const [reply, status, error, text] of cases) {
    const body = { error, error_description: expect.stringContaining(text) }
    expect(reply).toMatchObject({ status, body })
  }
})

test('a request goes to the consent page, or to its error page', async () => {
  const redirect = (fields) => redirectOf(authorizeUrl(workbench, { client_id, ...fields }))
  const page = `${workbench.url}/authorize`
  expect(await redirect({ client_id: 'client_0' })).toBe(`${page}?error=UNKNOWN_CLIENT`)
  expect(await redirect({ redirect_uri: 'https://app.example/' })).toBe(
    `${page}?error=INVALID_REDIRECT_URI`,
  )
  const path = await requestPathOf(authorizeUrl(workbench, { client_id }))
  expect((await session.request('GET', path)).body).toEqual({
    clientName: 'App',
    verified: false,
    redirectHost: 'localhost',
    resource: `${workbench.url}/mcp`,
  })
  const misspelt = { approve: true, policy: { effect: { write: 'deny' } } }
  expect((await session.request('POST', path, misspelt)).status).toBe(400)
  expect((await session.request('POST', path, { approve: true })).status).toBe(200)
  expect((await session.request('GET', path)).status).toBe(410)
})

test('a flood of registrations holds up only its own source', async () => {
  const from = (address) => register(workbench, {}, { 'x-forwarded-for': address })
  for (let count = 0; count < 30; count++) expect((await from('192.0.2.1')).status).toBe(201)
  const refused = await from('192.0.2.1')
  expect(refused).toMatchObject({ status: 429, body: { error: 'too_many_requests' } })
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0)
  expect((await from('192.0.2.2')).status).toBe(201)
})

test('a flood of authorization requests holds up nobody who is signed in', async () => {
  const url = authorizeUrl(workbench, { client_id })
  const source = { 'x-forwarded-for': '192.0.2.3' }
  for (let count = 0; count < 120; count++) {
    expect(await redirectOf(url, source)).toContain('/authorize/request_')
  }
  expect(await redirectOf(url, source)).toContain('error=RATE_LIMITED')
  expect(await redirectOf(url, { ...source, cookie: session.cookie })).toContain('/request_')
})
