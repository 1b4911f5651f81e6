import { expect, test } from 'vitest'
import { CALLBACK, failure, ISSUER, MINUTE, paramsOf, setUp } from '../../test/server.ts'

test.each([
  ['http://localhost/callback', 'http://localhost:53682/callback'],
  ['http://127.0.0.1:33418', 'http://127.0.0.1:40001/'],
  ['http://[::1]:1/cb?app=x', 'http://[::1]:2/cb?app=x'],
  ['cursor://anysphere.cursor-mcp/oauth/callback', 'cursor://anysphere.cursor-mcp/oauth/callback'],
  ['com.example.app:/done', 'com.example.app:/done'],
  ['https://app.example/cb', 'https://app.example/cb'],
])('a client that registered %s signs in at %s', async (registered, redirect_uri) => {
  const { register, works } = await setUp()
  const client = await register({ redirect_uris: [registered] })
  const answer = await client.approve({ redirect_uri, state: 'a b&c=é' })
  expect(answer.slice(0, redirect_uri.length)).toBe(redirect_uri)
  expect(paramsOf(answer)).toMatchObject({ state: 'a b&c=é', iss: ISSUER })
  expect(await works(await client.redeem(paramsOf(answer).code, { redirect_uri }))).toBe(true)
})

test.each([
  'http://localhost:5000/other',
  'http://localhost:5000/callback?extra=1',
  'http://localhost:5000/callback#x',
  'http://localhost.example/callback',
  'http://localhost@app.example/callback',
  'https://app.example:8443/cb',
  'https://app.example/cb/more',
  'not a url',
  undefined,
])('nothing is sent to the unregistered %s, not even an error', async (redirect_uri) => {
  const client = await (await setUp()).register({
    redirect_uris: [CALLBACK, 'https://app.example/cb'],
  })
  for (const response_type of ['code', 'token']) {
    const outcome = await client.authorize({ redirect_uri, response_type })
    expect(outcome).toEqual({ error: 'INVALID_REDIRECT_URI', reason: expect.any(String) })
  }
})

test("a client's only redirect URI need not be named", async () => {
  const client = await (await setUp()).register()
  expect(await client.approve({ redirect_uri: undefined })).toContain(`${CALLBACK}?code=`)
})

test('an unknown, missing or repeated client is shown to the person', async () => {
  const { oauth, client, register } = await setUp()
  expect((await client('client_0').authorize()).error).toBe('UNKNOWN_CLIENT')
  expect((await client(undefined).authorize()).error).toBe('INVALID_REQUEST')
  const query = (await register()).query()
  query.append('client_id', 'client_0')
  expect((await oauth.authorize(query)).error).toBe('INVALID_REQUEST')
})

test.each([
  [{ response_type: 'token' }, 'unsupported_response_type'],
  [{ code_challenge: undefined }, 'invalid_request'],
  [{ code_challenge: 'short' }, 'invalid_request'],
  [{ code_challenge_method: 'plain' }, 'invalid_request'],
  [{ code_challenge_method: undefined }, 'invalid_request'],
  [{ resource: 'http://localhost:4748/mcp' }, 'invalid_target'],
  [{ resource: `${ISSUER}/api` }, 'invalid_target'],
])('%o goes back to the client as %s', async (fields, error) => {
  const client = await (await setUp()).register()
  const { redirectTo } = await client.authorize({ state: 's', ...fields })
  expect(paramsOf(redirectTo)).toMatchObject({ error, state: 's', iss: ISSUER })
})

test('the consent page gets a plain name, and an app scheme cannot pass for a site', async () => {
  const { oauth, register } = await setUp()
  const redirect_uri = 'app://bank.example/cb'
  const client = await register({ client_name: ' My\n\u202eagent ', redirect_uris: [redirect_uri] })
  const { requestId } = await client.authorize({ redirect_uri, resource: `${ISSUER}/mcp/notes` })
  expect(await oauth.describeRequest(requestId)).toEqual({
    clientName: 'My agent',
    verified: false,
    redirectHost: 'app://bank.example',
    resource: `${ISSUER}/mcp/notes`,
  })
})

test('a refusal makes no grant, and a request is answered once and in time', async () => {
  const { oauth, register, clock } = await setUp()
  const client = await register()
  const [refused, late] = [await client.authorize({ state: 's' }), await client.authorize()]
  const decide = ({ requestId }, approve) => oauth.decide(requestId, { userId: 'ann', approve })
  const { redirectTo } = await decide(refused, false)
  expect(paramsOf(redirectTo)).toMatchObject({ error: 'access_denied', state: 's', iss: ISSUER })
  await expect(decide(refused, true)).rejects.toMatchObject(failure('AGENT_REQUEST_EXPIRED'))
  clock.time += 15 * MINUTE
  await expect(decide(late, true)).rejects.toMatchObject(failure('AGENT_REQUEST_EXPIRED'))
  expect(await oauth.grants.list('ann')).toEqual([])
})
