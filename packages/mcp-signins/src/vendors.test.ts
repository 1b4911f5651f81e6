import { createEgress } from '@workbench/egress'
import { expect, onTestFinished, test } from 'vitest'
import {
  answerTo,
  CALLBACK,
  hosted,
  METADATA,
  PRM,
  queryOf,
  signInAtVendor,
  startVendor,
} from '../test/world.ts'
import { memoryStore } from './index.ts'

const formOf = ({ body }) => Object.fromEntries(new URLSearchParams(body))
const failure = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  )

test('`resource` is sent as the metadata spells it, and a refresh repeats it', async () => {
  const vendor = await startVendor()
  vendor.resource.resource = vendor.origin
  const signIns = hosted()
  const started = await signIns.start('v', vendor.url)
  await signIns.finish(answerTo(started))
  await signIns.renew('v', 'access')
  const sent = [queryOf(started), ...vendor.sentTo('/token').map(formOf)]
  expect(sent.map(({ resource }) => resource)).toEqual(Array(3).fill(vendor.origin))
})

test.each([
  [undefined, { authorization: `Basic ${btoa('id:secret')}` }],
  [['none', 'client_secret_post'], { client_secret: 'secret' }],
])('a secret with no auth method is used, and a 201 accepted (%j)', async (methods, expected) => {
  const vendor = await startVendor()
  vendor.metadata.token_endpoint_auth_methods_supported = methods
  vendor.replies['/register'].body = { client_id: 'id', client_secret: 'secret' }
  vendor.replies['/token'].status = 201
  const signIns = hosted()
  await signInAtVendor(signIns, 'v', vendor.url)
  const [request] = vendor.sentTo('/token')
  expect({ ...request.headers, ...formOf(request) }).toMatchObject(expected)
  expect(await signIns.token('v')).toBe('access')
})

test('another issuer is refused, naming both, until it is pinned', async () => {
  const vendor = await startVendor()
  const issuer = `${vendor.origin}/tenant`
  vendor.metadata.issuer = issuer
  const signIns = hosted()
  const error = await failure(signIns.start('v', vendor.url))
  expect(error.code).toBe('ISSUER_MISMATCH')
  expect(error.message).toContain(`itself ${issuer}, but it was named as ${vendor.origin}.`)
  const wrongPin = signIns.start('v', vendor.url, undefined, { issuer: vendor.origin })
  expect((await failure(wrongPin)).code).toBe('ISSUER_MISMATCH')
  expect(vendor.sentTo('/register')).toEqual([])

  const started = await signIns.start('v', vendor.url, undefined, { issuer })
  expect((await signIns.finish(answerTo(started, { iss: issuer }))).state).toBe('done')
})

test.each([
  [true, undefined, 'failed'],
  [true, '/', 'failed'],
  [false, '/other', 'failed'],
  [true, '', 'done'],
  [false, undefined, 'done'],
])('`iss` promised: %s, with suffix %j: %s', async (promised, suffix, state) => {
  const vendor = await startVendor()
  vendor.metadata.authorization_response_iss_parameter_supported = promised
  const signIns = hosted()
  const iss = suffix === undefined ? {} : { iss: vendor.origin + suffix }
  const outcome = await signIns.finish(answerTo(await signIns.start('v', vendor.url), iss))
  expect(outcome.state).toBe(state)
  expect(vendor.sentTo('/token')).toHaveLength(state === 'done' ? 1 : 0)
})

test.each([
  [{ status: 403, body: 'Forbidden' }, 'CLIENT_REFUSED', 'sign in from there'],
  [{ status: 401, body: { error: 'no' } }, 'CLIENT_REFUSED', 'only the clients'],
  [{ status: 404 }, 'NO_REGISTRATION', CALLBACK],
  [{ status: 400, body: { error: 'invalid_redirect_uri' } }, 'REGISTRATION_FAILED', 'redirect_uri'],
  [{ status: 502 }, 'UPSTREAM_ERROR', 'HTTP 502'],
  [{ body: ' '.repeat(1024 * 1024 + 1) }, 'RESPONSE_TOO_LARGE', '1 MiB'],
])('registration reply %# gives its own error', async (reply, code, words) => {
  const vendor = await startVendor()
  vendor.replies['/register'] = reply
  const error = await failure(hosted().start('v', vendor.url))
  expect(error).toMatchObject({ code, message: expect.stringContaining(words) })
})

test('a registration that is refused for its scope is repeated without', async () => {
  const vendor = await startVendor()
  vendor.resource.scopes_supported = ['files']
  vendor.replies['/register'] = ({ body }) =>
    JSON.parse(body).scope ? { status: 400 } : { body: { client_id: 'plain' } }
  const query = queryOf(await hosted().start('v', vendor.url))
  expect(query).toMatchObject({ client_id: 'plain', scope: 'files' })
})

test('with no registration an own app works, and is never shown to another issuer', async () => {
  const [vendor, other] = [await startVendor(), await startVendor()]
  delete vendor.metadata.registration_endpoint
  const signIns = hosted()
  expect(await failure(signIns.start('v', vendor.url))).toMatchObject({
    code: 'NO_REGISTRATION',
    details: { callbackUrl: CALLBACK },
  })
  const app = { clientId: ' mine ', clientSecret: 'secret\n' }
  await signInAtVendor(signIns, 'v', vendor.url, app)
  expect(vendor.sentTo('/token')[0].headers.authorization).toBe(`Basic ${btoa('mine:secret')}`)

  vendor.resource.authorization_servers = [other.origin]
  expect((await failure(signIns.start('v', vendor.url, app))).code).toBe('ISSUER_MISMATCH')
  expect((await signIns.start('v', vendor.url, { clientId: 'new' })).url).toContain(other.origin)
})

test.each([
  ['https://host.example/client.json', true, 'https://host.example/client.json'],
  ['https://host.example/client.json', false, 'registered'],
  ['http://localhost/client.json', true, 'registered'],
])('metadata document %s, supported: %s', async (clientMetadataUrl, supported, clientId) => {
  const vendor = await startVendor()
  vendor.metadata.client_id_metadata_document_supported = supported
  const started = await hosted({ clientMetadataUrl }).start('v', vendor.url)
  expect(queryOf(started).client_id).toBe(clientId)
})

test('an app is not shown to a token endpoint away from its home, whatever issuer that claims', async () => {
  const [vendor, other] = [await startVendor(), await startVendor()]
  const home = { issuer: vendor.origin, tokenUrl: `${vendor.origin}/token` }
  const start = (app) => hosted().start('v', vendor.url, { clientId: 'mine', ...app })
  expect((await start({ home })).state).toBe('waiting')
  vendor.metadata.token_endpoint = `${other.origin}/token`
  expect((await failure(start({ home }))).code).toBe('ISSUER_MISMATCH')
  expect((await start({})).state).toBe('waiting')
})

test('a registration bears the name that the host gives', async () => {
  const vendor = await startVendor()
  for (const clientName of [undefined, 'Notes']) await hosted({ clientName }).start('v', vendor.url)
  const names = vendor.sentTo('/register').map(({ body }) => JSON.parse(body).client_name)
  expect(names).toEqual(['workbench', 'Notes'])
})

test.each([
  ['signOut', undefined, [{ token: 'refresh', client_id: 'registered' }]],
  ['signOut', { clientId: 'shared-with-other-sign-ins' }, []],
  ['forget', undefined, []],
])('%s with the app %j revokes %j, and a failure changes nothing', async (end, app, revoked) => {
  const vendor = await startVendor()
  vendor.metadata.revocation_endpoint = `${vendor.origin}/revoke`
  vendor.replies['/revoke'] = { status: 500 }
  const signIns = hosted()
  await signInAtVendor(signIns, 'v', vendor.url, app)
  await signIns[end]('v')
  expect(vendor.sentTo('/revoke').map(formOf)).toEqual(revoked)
  expect(await signIns.get('v')).toBeUndefined()
})

test('tokens that a refresh brings after a sign-out are revoked too', async () => {
  const vendor = await startVendor()
  vendor.metadata.revocation_endpoint = `${vendor.origin}/revoke`
  const store = memoryStore()
  await signInAtVendor(hosted({ store }), 'v', vendor.url)
  vendor.replies['/token'] = { body: { access_token: 'late', refresh_token: 'late-refresh' } }
  async function signingOutMeanwhile(url, init) {
    if (String(url).endsWith('/token')) await hosted({ store }).signOut('v')
    return fetch(url, init)
  }
  const renewal = hosted({ store, fetch: signingOutMeanwhile }).renew('v', 'access')
  expect((await failure(renewal)).code).toBe('NOT_SIGNED_IN')
  expect(vendor.sentTo('/revoke').map((it) => formOf(it).token)).toEqual([
    'refresh',
    'late-refresh',
  ])
})

test.each(['http://auth.invalid/revoke', 7])(
  'a revocation endpoint of %j is ignored',
  async (url) => {
    const vendor = await startVendor()
    vendor.metadata.revocation_endpoint = url
    const signIns = hosted()
    await signInAtVendor(signIns, 'v', vendor.url)
    const { access, revocationUrl } = await signIns.get('v')
    expect([access, revocationUrl]).toEqual(['access', undefined])
  },
)

test("metadata is sought in MCP's order, and no query is sent along", async () => {
  const vendor = await startVendor()
  const { replies, origin } = vendor
  vendor.resource.authorization_servers = [`${origin}/tenant/`]
  vendor.metadata.issuer = `${origin}/tenant/`
  replies['/mcp/?key=secret'] = { status: 401 }
  replies['/.well-known/oauth-protected-resource'] = replies[PRM]
  replies['/tenant/.well-known/openid-configuration'] = replies[METADATA]
  delete replies[PRM]
  await hosted().start('v', `${vendor.url}/?key=secret`)
  expect(vendor.requests.slice(1).map(({ url }) => url)).toEqual([
    PRM,
    '/.well-known/oauth-protected-resource',
    `${METADATA}/tenant`,
    '/.well-known/openid-configuration/tenant',
    '/tenant/.well-known/openid-configuration',
    '/register',
  ])
})

test('with no metadata, the default endpoints at the origin are used', async () => {
  const vendor = await startVendor()
  vendor.replies[PRM] = { body: '<html>An app shell</html>' }
  delete vendor.replies[METADATA]
  const signIns = hosted()
  await signInAtVendor(signIns, 'v', vendor.url)
  expect(await signIns.get('v')).toMatchObject({ tokenUrl: `${vendor.origin}/token` })

  // A server that wants a key on every path has not refused this client in particular.
  vendor.replies['/register'] = { status: 401 }
  expect((await failure(signIns.start('v', vendor.url))).code).toBe('NO_REGISTRATION')
  vendor.replies[PRM] = { status: 500 }
  expect((await failure(signIns.start('v', vendor.url))).code).toBe('UPSTREAM_ERROR')
})

test.each([
  ['metadata', { authorization_endpoint: 'javascript:alert(1)' }, 'not a plain http or https'],
  ['metadata', { token_endpoint: 'http://auth.invalid/token' }, 'must use https'],
  ['metadata', { token_endpoint: undefined }, 'no valid token_endpoint'],
  ['metadata', { code_challenge_methods_supported: ['plain'] }, 'S256'],
  ['resource', { resource: 'https://other.invalid/mcp' }, 'for another URL'],
])('%s with %j is refused', async (document, change, words) => {
  const vendor = await startVendor()
  Object.assign(vendor[document], change)
  const error = await failure(hosted().start('v', vendor.url))
  expect(error).toMatchObject({ code: 'BAD_METADATA', message: expect.stringContaining(words) })
})

/** Reaches the vendor, and no other address of this machine. */
function confinedTo(vendor) {
  const egress = createEgress()
  onTestFinished(() => egress.close())
  return egress.publicOr([new URL(vendor.origin).host])
}
const REFUSED = { code: 'HOST_NOT_ALLOWED', details: { reason: 'loopback' } }

test.each([
  [
    'a challenge',
    (vendor, inner) => {
      inner.replies[PRM] = vendor.replies[PRM]
      const challenge = `Bearer resource_metadata="${inner.origin}${PRM}"`
      vendor.replies['/mcp'].headers = { 'www-authenticate': challenge }
    },
  ],
  [
    'a redirect',
    (vendor, inner) => {
      inner.replies[PRM] = vendor.replies[PRM]
      vendor.replies[PRM] = { status: 302, headers: { location: inner.origin + PRM } }
    },
  ],
  [
    'resource metadata',
    (vendor, inner) => {
      vendor.resource.authorization_servers = [inner.origin]
    },
  ],
  [
    'server metadata',
    (vendor, inner) => {
      vendor.metadata.registration_endpoint = `${inner.origin}/register`
    },
  ],
])("the fetch's refusal of an address in %s reaches the caller", async (_, pointAt) => {
  const [vendor, inner] = [await startVendor(), await startVendor()]
  pointAt(vendor, inner)
  const confined = hosted({ fetch: confinedTo(vendor) })
  expect(await failure(confined.start('v', vendor.url))).toMatchObject(REFUSED)
  expect(inner.requests).toEqual([])
  await hosted().start('v', vendor.url)
  expect(inner.requests).toHaveLength(inner.sentTo(METADATA).length ? 2 : 1)
})

test('so does its refusal of the token endpoint, at the callback and at a refresh', async () => {
  const [vendor, inner] = [await startVendor(), await startVendor()]
  vendor.metadata.token_endpoint = `${inner.origin}/token`
  const store = memoryStore()
  const confined = hosted({ store, fetch: confinedTo(vendor) })
  expect((await signInAtVendor(confined, 'v', vendor.url)).error).toMatchObject(REFUSED)
  await signInAtVendor(hosted({ store }), 'v', vendor.url)
  expect(await failure(confined.renew('v', 'access'))).toMatchObject(REFUSED)
  expect(inner.requests).toHaveLength(1)
})

test('a sign-in is dead once its client is dropped, or its only token runs out', async () => {
  const vendor = await startVendor()
  let time = 0
  const signIns = hosted({ now: () => time, store: memoryStore({ now: () => time }) })
  await signInAtVendor(signIns, 'dropped', vendor.url)
  vendor.replies['/token'] = { body: { access_token: 'only', expires_in: 60 } }
  await signInAtVendor(signIns, 'short', vendor.url)

  vendor.replies['/token'] = { status: 400, body: { error: 'invalid_client' } }
  expect((await failure(signIns.renew('dropped', 'access'))).code).toBe('EXPIRED')
  time = 59_000
  expect(await signIns.token('short')).toBe('only')
  time = 60_000
  expect((await signIns.status('short', vendor.url)).dead).toBe(true)
  expect((await failure(signIns.token('short'))).code).toBe('EXPIRED')
})
