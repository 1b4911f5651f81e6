import { expect, test } from 'vitest'
import { DAY, failure, setUp } from '../../test/server.ts'

test.each([
  'javascript:alert(1)',
  ' JaVa\tScript://localhost/%0aalert(1)',
  'data:text/html,hi',
  'file:///tmp/callback',
  'blob:https://app.example/1',
  'http://app.example/cb',
  'https://app.example/cb#',
  'https://user@app.example/cb',
  '/callback',
])('the redirect URI %j cannot be registered', async (uri) => {
  const refused = (await setUp()).register({ redirect_uris: ['cursor://host/path', uri] })
  await expect(refused).rejects.toMatchObject(failure('invalid_redirect_uri', 'redirect_uris.1'))
})

test.each([
  [{ token_endpoint_auth_method: 'tls_client_auth' }, 'token_endpoint_auth_method'],
  [{ token_endpoint_auth_method: 'private_key_jwt' }, 'jwks'],
  [{ jwks_uri: 'http://app.example/keys' }, 'jwks_uri'],
])('the metadata %j is refused by its field', async (metadata, field) => {
  const refused = (await setUp()).register(metadata)
  await expect(refused).rejects.toMatchObject(failure('invalid_client_metadata', field))
})

test('a public client gets no secret, and null or unknown fields do no harm', async () => {
  const { reply } = await (await setUp()).register({
    client_name: null,
    scope: null,
    software_id: 'x',
  })
  expect(reply).toMatchObject({ client_name: 'Unnamed agent', token_endpoint_auth_method: 'none' })
  expect(reply).not.toHaveProperty('client_secret')
})

test('a client that names no method gets a secret, and must send it in either place', async () => {
  const { register, works } = await setUp()
  const client = await register({ token_endpoint_auth_method: undefined })
  const secret = client.reply.client_secret
  const basic = (text) => `Basic ${btoa(`${client.id.replace('_', '%5F')}:${text}`)}`
  const code = await client.code()
  for (const wrong of [[{}], [{ client_secret: 'x' }], [{}, basic('%')]]) {
    await expect(client.redeem(code, ...wrong)).rejects.toMatchObject(failure('invalid_client'))
  }
  expect(await works(await client.redeem(code, { client_id: undefined }, basic(secret)))).toBe(true)
  expect(await works(await client.redeem(await client.code(), { client_secret: secret }))).toBe(
    true,
  )
})

test('a registration expires after 7 days unless a person has approved it', async () => {
  const { register, clock } = await setUp()
  const [approved, unused] = [await register(), await register()]
  await approved.signIn()
  clock.time += 7 * DAY - 1
  expect(await unused.authorize()).toHaveProperty('requestId')
  clock.time += 1
  expect((await unused.authorize()).error).toBe('UNKNOWN_CLIENT')
  clock.time += 1000 * DAY
  expect(await approved.authorize()).toHaveProperty('requestId')
})
