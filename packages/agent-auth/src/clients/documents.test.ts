import { randomUUID } from 'node:crypto'
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose'
import { describe, expect, test } from 'vitest'
import { CALLBACK, failure, ISSUER, MINUTE, setUp } from '../../test/server.ts'
import { ASSERTION_TYPE } from './assertion.ts'

const ID = 'https://app.example/client.json'
const DOCUMENT = { client_id: ID, client_name: 'App', redirect_uris: [CALLBACK] }

async function withDocument(fields = {}) {
  const server = await setUp()
  server.web.set(ID, () => Response.json({ ...DOCUMENT, ...fields }))
  return { ...server, app: server.client(ID) }
}

test("a document's host vouches for the name, and it is cached for 5 minutes", async () => {
  const { oauth, app, works, fetch, clock } = await withDocument()
  expect(await oauth.describeRequest((await app.authorize()).requestId)).toMatchObject({
    clientName: 'App',
    verified: true,
    clientHost: 'app.example',
  })
  expect(await works(await app.signIn())).toBe(true)
  expect(fetch).toHaveBeenCalledTimes(1)
  clock.time += 5 * MINUTE
  await app.authorize()
  expect(fetch).toHaveBeenCalledTimes(2)
})

test.each([
  'http://app.example/client.json',
  'https://app.example/',
  'https://app.example/a/../client.json',
  'https://user@app.example/client.json',
  `${ID}#x`,
])('the client id %s is not fetched', async (id) => {
  const { client, fetch } = await withDocument()
  expect((await client(id).authorize()).error).toBe('INVALID_CLIENT_METADATA')
  expect(fetch).not.toHaveBeenCalled()
})

const documentWith = (fields) => () => Response.json({ ...DOCUMENT, ...fields })
const endless = () =>
  new Response(new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(1024)) }))

test.each([
  ['its own URL', documentWith({ client_id: 'https://other.example/client.json' })],
  ['client secret', documentWith({ token_endpoint_auth_method: 'client_secret_post' })],
  ['redirect_uris', documentWith({ redirect_uris: ['javascript:alert(1)'] })],
  ['no redirect', () => Response.redirect('https://app.example/moved.json')],
  ['not JSON', () => new Response('<html>')],
  ['64 KiB', endless],
])('a bad document is refused, saying "%s"', async (reason, answer) => {
  const { app, web } = await withDocument()
  web.set(ID, answer)
  expect(await app.authorize()).toEqual({
    error: 'INVALID_CLIENT_METADATA',
    reason: expect.stringContaining(reason),
  })
})

test('a document saved with a byte-order mark is read', async () => {
  const { app, web } = await withDocument()
  web.set(ID, () => new Response(`\ufeff${JSON.stringify(DOCUMENT)}`))
  expect(await app.authorize()).toHaveProperty('requestId')
})

const OUTAGES = [
  () => new Response(null, { status: 503 }),
  () => new Response('Are you a robot?', { status: 403 }),
  () => Promise.reject(new Error('connection reset')),
]

test.each(OUTAGES)(
  'a local client signs in unverified if its document is out of reach',
  async (outage) => {
    const { oauth, app, web, works, clock } = await withDocument()
    web.set(ID, outage)
    expect(await oauth.describeRequest((await app.authorize()).requestId)).toMatchObject({
      clientName: 'app.example',
      verified: false,
      clientHost: undefined,
    })
    for (const redirect_uri of [
      'https://app.example/cb',
      'app://localhost/cb',
      'http://localhost/#',
      undefined,
    ]) {
      expect((await app.authorize({ redirect_uri })).error).toBe('CLIENT_UNREACHABLE')
    }
    const first = await app.refresh(await app.signIn())
    expect(await works(first)).toBe(true)

    web.set(ID, documentWith())
    clock.time += 10 * MINUTE
    const second = await app.refresh(first)
    expect(await works(second)).toBe(true)

    // A 503 here would keep the client from ever signing in again.
    web.set(ID, outage)
    await app.revoke(second.refresh_token)
    await expect(app.refresh(second)).rejects.toMatchObject(failure('invalid_grant'))
  },
)

test.each(OUTAGES)("an outage of the document's host costs no sign-in", async (outage) => {
  const { app, web, clock, works } = await withDocument()
  const tokens = await app.signIn()
  web.set(ID, outage)
  clock.time += 10 * MINUTE
  await expect(app.refresh(tokens)).rejects.toMatchObject(failure('temporarily_unavailable'))
  web.set(ID, documentWith())
  clock.time += 10 * MINUTE
  expect(await works(await app.refresh(tokens))).toBe(true)
})

describe.each(['jwks', 'jwks_uri'])('private_key_jwt with %s', async (field) => {
  const [own, foreign] = [await generateKeyPair('ES256'), await generateKeyPair('ES256')]
  const jwks = { keys: [await exportJWK(own.publicKey)] }
  const KEYS_URL = 'https://app.example/keys.json'

  async function signingClient() {
    const source = field === 'jwks' ? { jwks } : { jwks_uri: KEYS_URL }
    const server = await withDocument({ token_endpoint_auth_method: 'private_key_jwt', ...source })
    server.web.set(KEYS_URL, () => Response.json(jwks))
    const seconds = server.now() / 1000
    const claims = { iss: ID, sub: ID, aud: `${ISSUER}/oauth/token`, exp: seconds + 60 }
    const sign = (changes, { privateKey } = own) =>
      new SignJWT({ ...claims, jti: randomUUID(), ...changes })
        .setProtectedHeader({ alg: 'ES256' })
        .sign(privateKey)
    const redeem = async (client_assertion, fields) =>
      server.app.redeem(await server.app.code(), {
        client_assertion_type: ASSERTION_TYPE,
        client_assertion,
        ...fields,
      })
    return { ...server, seconds, claims, sign, redeem }
  }

  test('a good assertion names its client, and works once', async () => {
    const { sign, redeem, works, clock } = await signingClient()
    const assertion = await sign()
    expect(await works(await redeem(assertion, { client_id: undefined }))).toBe(true)
    // Expired, but inside the allowance for clock skew.
    clock.time += 89_000
    await expect(redeem(assertion)).rejects.toMatchObject(failure('invalid_client', 'jti'))
  })

  test('an outage of the document does not lift the need for one', async () => {
    const { sign, redeem, app, web, clock } = await signingClient()
    const tokens = await redeem(await sign())
    web.set(ID, OUTAGES[0])
    clock.time += 10 * MINUTE
    for (const use of [() => app.refresh(tokens), () => app.revoke(tokens.refresh_token)]) {
      await expect(use()).rejects.toMatchObject(failure('temporarily_unavailable'))
    }
  })

  test('any other is refused', async () => {
    const { sign, redeem, claims, seconds } = await signingClient()
    const assertions = [
      undefined,
      'not a JWT',
      new UnsecuredJWT({ ...claims, jti: '1' }).encode(),
      await sign({}, foreign),
      await sign({ aud: 'https://other.example/token' }),
      await sign({ iss: 'someone' }),
      await sign({ sub: 'someone' }),
      await sign({ jti: undefined }),
      await sign({ exp: undefined }),
      await sign({ exp: seconds - 60 }),
      await sign({ exp: seconds + 86_400 }),
    ]
    for (const assertion of assertions) {
      await expect(redeem(assertion)).rejects.toMatchObject(failure('invalid_client', 'assertion'))
    }
  })
})
