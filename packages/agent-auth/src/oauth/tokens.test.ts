import { expect, test } from 'vitest'
import { DAY, failure, ISSUER, MINUTE, setUp } from '../../test/server.ts'

const INVALID_GRANT = failure('invalid_grant')

test('a code needs its client, verifier and redirect URI, and a wrong try spoils nothing', async () => {
  const { register, works } = await setUp()
  const [client, other] = [await register(), await register()]
  const code = await client.code()
  await expect(other.redeem(code)).rejects.toMatchObject(INVALID_GRANT)
  for (const wrong of [{ code_verifier: 'x' }, { redirect_uri: 'http://localhost:9/callback' }]) {
    await expect(client.redeem(code, wrong)).rejects.toMatchObject(INVALID_GRANT)
  }
  await expect(client.redeem(code, { code_verifier: undefined })).rejects.toMatchObject(
    failure('invalid_request', 'code_verifier'),
  )
  expect(await works(await client.redeem(code))).toBe(true)
})

test.each([0, 30 * MINUTE])('a code used again after %i ms ends its grant', async (wait) => {
  const { register, works, clock } = await setUp()
  const client = await register()
  const code = await client.code()
  const tokens = await client.redeem(code)
  clock.time += wait
  expect(await works(tokens)).toBe(true)
  await expect(client.redeem(code)).rejects.toMatchObject(failure('invalid_grant', 'twice'))
  expect(await works(tokens)).toBe(false)
  await expect(client.refresh(tokens)).rejects.toMatchObject(INVALID_GRANT)
})

test('a code that is not redeemed in 5 minutes leaves no grant', async () => {
  const { oauth, register, clock } = await setUp()
  const client = await register()
  const code = await client.code()
  expect(await oauth.grants.list('ann')).toHaveLength(1)
  clock.time += 5 * MINUTE
  await expect(client.redeem(code)).rejects.toMatchObject(INVALID_GRANT)
  expect(await oauth.grants.list('ann')).toEqual([])
})

test('an access token lasts an hour, and a grant 90 days from its last refresh', async () => {
  const { oauth, register, works, clock } = await setUp()
  const client = await register()
  let tokens = await client.signIn()
  clock.time += tokens.expires_in * 1000 - 1
  expect(await works(tokens)).toBe(true)
  clock.time += 1
  expect(await works(tokens)).toBe(false)
  for (let round = 0; round < 3; round++) {
    clock.time += 89 * DAY
    tokens = await client.refresh(tokens)
  }
  expect(await oauth.grants.list('ann')).toHaveLength(1)
  clock.time += 90 * DAY
  await expect(client.refresh(tokens)).rejects.toMatchObject(INVALID_GRANT)
  expect(await oauth.grants.list('ann')).toEqual([])
})

test('two processes that refresh with one token both go on working', async () => {
  const { register, works, clock } = await setUp()
  const client = await register()
  const shared = await client.signIn()
  let [first, second] = await Promise.all([client.refresh(shared), client.refresh(shared)])
  for (let day = 0; day < 5; day++) {
    clock.time += DAY
    first = await client.refresh(first)
    clock.time += 10 * MINUTE
    second = await client.refresh(second)
    expect([await works(first), await works(second)]).toEqual([true, true])
  }
})

test('reuse does not stretch the grace, and reuse after it ends the grant', async () => {
  const { register, works, clock } = await setUp()
  const client = await register()
  const [shared, otherGrant] = [await client.signIn(), await client.signIn()]
  const first = await client.refresh(shared)
  clock.time += MINUTE
  const second = await client.refresh(shared)
  clock.time += 1
  await expect(client.refresh(shared)).rejects.toMatchObject(failure('invalid_grant', 'replaced'))
  for (const tokens of [first, second]) {
    expect(await works(tokens)).toBe(false)
    await expect(client.refresh(tokens)).rejects.toMatchObject(INVALID_GRANT)
  }
  expect(await works(otherGrant)).toBe(true)
})

test("a refresh cannot widen the audience or use another client's token", async () => {
  const { oauth, register, clock } = await setUp()
  const [client, other] = [await register(), await register()]
  const tokens = await client.signIn({ resource: `${ISSUER}/mcp/notes` })
  for (const resource of [`${ISSUER}/mcp`, `${ISSUER}/mcp/mail`]) {
    const refused = client.refresh(tokens, { resource })
    await expect(refused).rejects.toMatchObject(failure('invalid_target'))
  }
  await expect(other.refresh(tokens)).rejects.toMatchObject(INVALID_GRANT)
  // Past the grace, so this shows that the refusals did not spend it.
  clock.time += 2 * MINUTE
  const { access_token } = await client.refresh(tokens)
  expect((await oauth.verify(access_token)).audience).toBe('/mcp/notes')
})

test('revoking an access token ends it alone, and a refresh token ends the grant', async () => {
  const { oauth, register, works } = await setUp()
  const [client, other] = [await register(), await register()]
  const first = await client.signIn()
  await expect(other.revoke(first.refresh_token)).rejects.toMatchObject(INVALID_GRANT)
  await client.revoke('never issued')
  await client.revoke(first.access_token)
  const second = await client.refresh(first)
  expect([await works(first), await works(second)]).toEqual([false, true])
  await client.revoke(second.refresh_token)
  expect(await works(second)).toBe(false)
  expect(await oauth.grants.list('ann')).toEqual([])
})

test('no code, token or secret reaches the store', async () => {
  const { register, written } = await setUp()
  const client = await register({ token_endpoint_auth_method: 'client_secret_post' })
  const { client_secret } = client.reply
  const code = await client.code()
  const { access_token, refresh_token } = await client.redeem(code, { client_secret })
  const stored = JSON.stringify(written)
  expect(stored).toContain(client.id)
  for (const secret of [client_secret, code, access_token, refresh_token]) {
    expect(stored).not.toContain(secret)
  }
})

test('tells of each grant that a client ends, once', async () => {
  const { register, clock, ended } = await setUp()
  const client = await register()
  const tokens = await client.signIn()
  await client.revoke(tokens.access_token)
  expect(ended).toEqual([])
  await Promise.all([1, 2].map(() => client.revoke(tokens.refresh_token)))

  const code = await client.code()
  await Promise.allSettled([client.redeem(code), client.redeem(code)])

  const copied = await client.signIn()
  await client.refresh(copied)
  clock.time += DAY
  await expect(client.refresh(copied)).rejects.toMatchObject(INVALID_GRANT)
  expect(ended).toEqual(['revoked', 'code reused', 'refresh token reused'])
})
