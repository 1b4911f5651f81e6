import { randomToken } from '@workbench/common'
import { authorize, startOidc } from '@workbench/fixtures/oidc'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createProvider } from './provider.ts'

const redirectUri = 'http://localhost/callback'
let idp
beforeAll(async () => {
  idp = await startOidc({ redirectUris: [redirectUri] })
})
afterAll(() => idp.close())

function providerWith(options = {}) {
  const { url: issuer, clientId, clientSecret } = idp
  return createProvider({ issuer, clientId, clientSecret, redirectUri, fetch, ...options })
}

async function signIn(provider, wrong = {}) {
  const checks = { state: randomToken(), nonce: randomToken(), codeVerifier: randomToken() }
  const callback = await authorize(await provider.authorizationUrl(checks))
  return provider.profileOf(callback.searchParams, { ...checks, ...wrong })
}

/** A provider whose JSON replies are changed on the way, by the end of their path. */
const rewriting = (changes) =>
  providerWith({
    async fetch(url, init) {
      const response = await fetch(url, init)
      const change = changes[String(url).split('/').at(-1)]
      return change ? Response.json(change(await response.json(), init)) : response
    },
  })

const withClaims = (changed) => (tokens) => {
  const [header, payload, signature] = tokens.id_token.split('.')
  const claims = { ...JSON.parse(Buffer.from(payload, 'base64url')), ...changed }
  const encoded = Buffer.from(JSON.stringify(claims)).toString('base64url')
  return { ...tokens, id_token: [header, encoded, signature].join('.') }
}

test('gives the identity and the verified email', async () => {
  expect(await signIn(providerWith())).toEqual({
    issuer: idp.url,
    subject: 'ada@example.com',
    verifiedEmail: 'ada@example.com',
  })
})

test.each([
  ['state', '"state"'],
  ['nonce', '"nonce"'],
  ['codeVerifier', 'invalid_grant'],
])('refuses an answer to another %s', async (check, reason) => {
  await expect(signIn(providerWith(), { [check]: randomToken() })).rejects.toMatchObject({
    code: 'OIDC_FAILED',
    message: expect.stringContaining(reason),
  })
})

test('names a wrong secret and a wrong issuer', async () => {
  await expect(signIn(providerWith({ clientSecret: 'wrong' }))).rejects.toThrow('invalid_client')
  const issuer = idp.url.replace('127.0.0.1', 'localhost')
  const fetchSame = (url, init) => fetch(url.replace(issuer, idp.url), init)
  await expect(signIn(providerWith({ issuer, fetch: fetchSame }))).rejects.toThrow(
    'issuer does not',
  )
})

test('asks for the email when the ID token has none', async () => {
  const provider = rewriting({ token: withClaims({ email: undefined, email_verified: undefined }) })
  expect((await signIn(provider)).verifiedEmail).toBe('ada@example.com')
})

test.each([
  [{ email_verified: 'true' }, 'ada@example.com'],
  [{ email_verified: undefined, xms_edov: true }, 'ada@example.com'],
  [{ email_verified: 'false' }, undefined],
  [{ email_verified: undefined }, undefined],
])('with %j the verified email is %s', async (claims, email) => {
  const provider = rewriting({ token: withClaims(claims), me: ({ sub }) => ({ sub }) })
  expect((await signIn(provider)).verifiedEmail).toBe(email)
})

test('sends the secret as a header to a provider that offers nothing else', async () => {
  let authorization
  const provider = rewriting({
    'openid-configuration': (metadata) => ({
      ...metadata,
      token_endpoint_auth_methods_supported: ['client_secret_basic'],
    }),
    token(tokens, init) {
      authorization = init.headers.authorization
      return tokens
    },
  })
  expect((await signIn(provider)).subject).toBe('ada@example.com')
  expect(authorization).toMatch(/^Basic /)
})

test('tries discovery again after a failure', async () => {
  let down = true
  const provider = providerWith({
    fetch: (url, init) => (down ? Promise.reject(new Error('No route')) : fetch(url, init)),
  })
  await expect(signIn(provider)).rejects.toMatchObject({
    code: 'OIDC_UNAVAILABLE',
    message: expect.stringContaining('No route'),
  })
  down = false
  expect((await signIn(provider)).subject).toBe('ada@example.com')
})
